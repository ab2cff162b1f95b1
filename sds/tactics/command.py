"""Turns formations, situations, the mission and players' orders into what each unit is to do."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from sds.battle.character import Character
from sds.battle.hexes import Hex
from sds.battle.orders import Building, Target
from sds.battle.state import Battle, Settings
from sds.battle.unit import Allegiance, Unit
from sds.battle.words import Feature, Trait
from sds.formations.tactic import Tactic
from sds.objectives.judge import Standing, judge
from sds.objectives.plan import Plan, plan_for
from sds.tactics import roles, situations
from sds.tactics.destinations import Dispatch, directed
from sds.tactics.forces import Force, ForceStatus, muster
from sds.tactics.intent import Intent, Scheme
from sds.tactics.memory import EDGES, NO_ORDERS, Memory, Orders, Quarter
from sds.tactics.play import Assignment, Circumstances, gap
from sds.tactics.plays import PLAYBOOK
from sds.tactics.precedence import Decided, Grounds, is_free_for_task, ordered, tactic_of, withdraws
from sds.tactics.pressure import note_closing, pressure_on

_GROUP_ARRIVES_WITHIN = 2
_USUAL_QUARTER = Quarter()


class Command:
    """The bot's side in one request. It updates the memory that it is given."""

    def __init__(self, battle: Battle, settings: Settings, memory: Memory) -> None:
        self.battle, self.settings, self.memory = battle, settings, memory
        self.forces = muster(battle, settings)
        self._by_name = {force.name: force for force in self.forces}

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        return judge(self.battle, self.memory.objectives)

    @cached_property
    def plan(self) -> Plan:
        """What the objectives ask of the side."""
        return plan_for(self.battle, self.standings)

    @cached_property
    def enemy_plan(self) -> Plan:
        return plan_for(self.battle, self.standings, ours=False)

    @property
    def character(self) -> Character:
        """The side's sliders, before any player's orders."""
        return self.settings.character or self.battle.mission.character or Character()

    def review(self, cut_off: frozenset[int] = frozenset()) -> list[str]:
        """Once a round: tick off waypoints and change tactics. Returns news for the team."""
        memory = self.memory
        if memory.reviewed == self.battle.round:
            return []
        memory.reviewed = self.battle.round
        note_closing(self.battle, memory)
        if self.settings.tactic is None:
            situations.review(self.forces, self.battle, memory, cut_off)
        for force in self.forces:
            self._review_scheme(force)
        memory.unit_schemes = dict(self._lone_schemes())
        news: list[str] = []
        own = [unit for unit in self.battle.own if unit.on_board and unit.force]
        memory.side_orders = _advance(memory.side_orders, own, "The side", news)
        for force in self.forces:
            if orders := memory.force_orders.get(force.name):
                led = [unit for unit in force.on_board if self._follows_force(unit)]
                memory.force_orders[force.name] = _advance(orders, led, force.name, news)
        for unit in own:
            if orders := memory.unit_orders.get(unit.id):
                memory.unit_orders[unit.id] = _advance(orders, [unit], unit.name, news)
        return news

    def _review_scheme(self, force: Force) -> None:
        """A scheme lasts through a detour, and ends when the force changes tactic for good."""
        tactic, schemes = self._tactic_of(force).tactic, self.memory.schemes
        if draw_up := PLAYBOOK[tactic].scheme:
            seen = Circumstances(force, self.forces, self.battle, self.memory)
            if scheme := draw_up(seen, self._scheme(force, tactic)):
                schemes[force.name] = scheme
        elif force.name not in self.memory.postures:
            schemes.pop(force.name, None)

    def _lone_schemes(self) -> Iterator[tuple[int, Scheme]]:
        """A unit that was given a tactic of its own plans as a force of one."""
        memory = self.memory
        for force in self.forces:
            for unit in force.on_board:
                tactic = memory.unit_orders.get(unit.id, NO_ORDERS).tactic
                if tactic and (draw_up := PLAYBOOK[tactic].scheme):
                    alone = replace(force, units=(unit,))
                    seen = Circumstances(alone, self.forces, self.battle, memory)
                    if scheme := draw_up(seen, _if_for(tactic, memory.unit_schemes.get(unit.id))):
                        yield unit.id, scheme

    def _scheme(self, force: Force, tactic: str) -> Scheme | None:
        return _if_for(tactic, self.memory.schemes.get(force.name))

    def statuses(self) -> tuple[ForceStatus, ...]:
        return tuple(
            ForceStatus(
                force.name,
                tuple(unit.id for unit in force.units),
                force.formation,
                force.opening,
                *self._tactic_of(force),
                force.disabled_in_round,
            )
            for force in self.forces
        )

    def intent(self, unit: Unit) -> Intent:
        battle, force = self.battle, self._by_name.get(unit.force)
        if force is None:
            return Intent(Tactic.ENGAGE, spare=self._spared(NO_ORDERS))
        own = self.memory.unit_orders.get(unit.id, NO_ORDERS)
        orders = own.over(self._orders_of(force))
        task = None if own.directs else self.plan.tasks.get(unit.id)
        grounds = self._grounds(force)._replace(task=task)
        tactic = (ordered(own) or tactic_of(grounds)).tactic
        if tactic in (Tactic.WITHDRAW, Tactic.CONTROL) and (
            own.follow or (own.waypoints and not own.hold)
        ):
            tactic = force.standing
        crippled_out = withdraws(unit, orders, battle.mission)
        if crippled_out:
            tactic = Tactic.WITHDRAW
        spare = self._spared(orders) | self._swarmed_by_others(unit)
        intent = Intent(
            tactic,
            tuple(other for other in force.on_board if other is not unit),
            flank=orders.flank,
            focus=self._focus(orders, spare),
            holds_fire=bool(orders.hold_fire),
            attack=(orders.attack | battle.mission.priority_targets) - spare,
            spare=spare,
            harmless=self._harmless,
            cargo=orders.cargo,
            riders=orders.riders,
            shelling=orders.shelling,
            character=self.character._replace(**orders.sliders),
            in_convoy=bool(battle.mission.destination_edge) and not (crippled_out or orders.flee),
            buildings=self._standing(orders.buildings or battle.mission.building_targets),
            pressure=pressure_on(force.name, PLAYBOOK[tactic].patience, battle, self.memory),
        )
        if task and not crippled_out and is_free_for_task(grounds):
            intent = roles.playing(intent, unit, task, battle)
            if intent.exit or intent.goal or intent.ward:
                return intent
        planned = intent
        lone_scheme = _if_for(tactic, self.memory.unit_schemes.get(unit.id))
        if scheme := lone_scheme or self._scheme(force, tactic):
            post = scheme.posts.get(unit.id)
            post = post if post and post in battle.board else None
            planned = replace(intent, post=post, spots=scheme.spotter == unit.id)
        if plan := PLAYBOOK[tactic].plan:
            bound_for = None if crippled_out else _edge(battle.mission.destination_edge)
            way_out = orders.flee or bound_for or self.home_edge()
            seen = Circumstances(force, self.forces, battle, self.memory)
            planned = plan(intent, Assignment(unit, seen, bool(own.tactic), way_out))
        return directed(Dispatch(unit, orders, intent, planned, battle, self.memory))

    def is_withdrawing(self, unit: Unit) -> bool:
        return withdraws(unit, self.orders_for(unit), self.battle.mission)

    def orders_for(self, unit: Unit) -> Orders:
        return self.memory.orders_of(unit)

    def _focus(self, orders: Orders, spare: frozenset[int]) -> tuple[Target, ...]:
        if orders.shelling:
            return orders.shelling
        if orders.buildings_first and (standing := self._standing(orders.buildings)):
            return tuple(map(Building, standing))
        return () if orders.focus is None or orders.focus in spare else (orders.focus,)

    def _swarmed_by_others(self, unit: Unit) -> frozenset[int]:
        """Fire at a unit that friends cling to may hit them."""
        return frozenset(
            friend.swarming
            for friend in self.battle.friends
            if friend.swarming is not None and friend is not unit
        )

    @cached_property
    def _harmless(self) -> frozenset[int]:
        """The enemies to leave for last: those that cannot move and have none of our side in
        range, and those that cling to a friend, where few shots can be aimed at them."""
        enemies, friends = self.battle.combatants, self.battle.friends
        last = frozenset(
            enemy.id
            for enemy in enemies
            if enemy.swarming is not None
            or (not enemy.mobile and gap([enemy], friends) > max(enemy.longest_range, 1))
        )
        return last if len(last) < len(enemies) else frozenset()

    def ordered_buildings(self) -> tuple[Hex, ...]:
        """The buildings that players have named as targets, and that still stand."""
        memory = self.memory
        every = (memory.side_orders, *memory.force_orders.values(), *memory.unit_orders.values())
        return self._standing(tuple(sorted({b for orders in every for b in orders.buildings})))

    def shelled_hexes(self) -> tuple[Hex, ...]:
        every = self.memory.unit_orders.values()
        return tuple(sorted({place for orders in every for place in orders.shelling}))

    def _standing(self, places: tuple[Hex, ...]) -> tuple[Hex, ...]:
        board = self.battle.board
        return tuple(
            place for place in places if place in board and board[place].find(Feature.BUILDING)
        )

    def home_edge(self) -> str:
        edges = (p.edge for p in self.battle.players if p.allegiance is Allegiance.OWN)
        deployed = next((edge[:1] for edge in edges if len(edge) <= 2), "")
        return _edge(self.battle.mission.home_edge) or _edge(deployed) or "NEAREST"

    def _orders_of(self, force: Force) -> Orders:
        return self.memory.force_orders.get(force.name, NO_ORDERS).over(self.memory.side_orders)

    def _follows_force(self, unit: Unit) -> bool:
        own = self.memory.unit_orders.get(unit.id, NO_ORDERS)
        return not own.directs and unit.mobility.walk > 0

    def _tactic_of(self, force: Force) -> Decided:
        return tactic_of(self._grounds(force))

    def _grounds(self, force: Force) -> Grounds:
        orders, task = self._orders_of(force), roles.task_of(force.units, self.plan)
        return Grounds(force, orders, self.battle, self.settings, self.memory, task)

    def _spared(self, orders: Orders) -> frozenset[int]:
        quarter = orders.quarter or _USUAL_QUARTER
        routed = all(Trait.WITHDRAWING in e.traits for e in self.battle.enemies if e.fights)

        def hunts(enemy: Unit) -> bool:
            stranded = routed and not enemy.mobile  # sparing it, the game would never end
            return stranded or quarter.hunts(enemy) or enemy.id in self.plan.quarry

        honoured = frozenset(
            enemy.id
            for enemy in self.battle.enemies
            if not enemy.fights
            or quarter.spares(enemy)
            or (Trait.WITHDRAWING in enemy.traits and not hunts(enemy))
        )
        ignored = self.battle.mission.ignored_targets - quarter.lifted
        return ((honoured | ignored) - orders.attack) | orders.ignore


def statuses(battle: Battle, settings: Settings, memory: Memory) -> tuple[ForceStatus, ...]:
    """Each of the bot's forces, with its formation, its tactic and the cause."""
    return Command(battle, settings, memory).statuses()


def _if_for(tactic: str, scheme: Scheme | None) -> Scheme | None:
    return scheme if scheme and scheme.tactic == tactic else None


def _edge(name: str) -> str | None:
    return name if name in EDGES else None


def _advance(orders: Orders, units: list[Unit], who: str, news: list[str]) -> Orders:
    """Drop a waypoint once a lone unit is on it, or most of a group is within two hexes."""
    if not units or not orders.waypoints or (orders.hold and len(orders.waypoints) == 1):
        return orders
    goal, slack = orders.waypoints[0], 0 if len(units) == 1 else _GROUP_ARRIVES_WITHIN
    if 2 * sum(unit.at.hex.distance(goal) <= slack for unit in units) <= len(units):
        return orders
    news.append(f"{who} has reached {goal}.")
    return replace(orders, waypoints=orders.waypoints[1:])
