"""Short games in the model, recorded from each seat, with all that truly happened in them.

The model has no allies and hides nothing, so a seat is shown the game through a `View`.
"""

import random
from collections import defaultdict
from dataclasses import dataclass, field, replace

from sds.arena.engines.players import ModelPlayer
from sds.arena.matches.contenders import Contender
from sds.battle.board import Board
from sds.battle.hexes import FACINGS, HALF_TURN, Hex
from sds.battle.objective import Aim, Area, Objective
from sds.battle.state import Mission, Player
from sds.battle.unit import Allegiance
from sds.model.game import Game
from sds.model.setup import Army
from sds.wire.recording import write_recording
from tests.model.designs import designs
from tests.planner.builders import GROUNDS

KINDS = ("twins", "mixed", "draw", "retreat", "allies", "blind", "objectives", "lance")
KINDS += ("town", "support")
MEKS = ("Hunchback", "Hatchetman", "Griffin", "Scorpion", "Shadow Hawk", "Flea", "Raven", "Atlas")
MEKS += ("Centurion", "Catapult", "Mantis")
OTHERS = ("Vedette", "Hetzer", "Pegasus", "Manticore", "Warrior", "Rifles", "Jumpers", "Elementals")
IN_TOWN = ("Mechanized", "Gunners", "Elementals", "Jumpers", "Roc", "Gorgon", "Pandion", "Turret")
CARRIERS = ("Maxim", "Falcon", "Hunchback")
SUPPORT = ("Thumper", "Spotter", "Kintaro", "Booster", "Master", "Slave", "Catapult", "Elementals")
SIDES, ALLY = ("Blue", "Red"), "Green"
SIGHT = 4
"""How far a unit sees under double blind."""


@dataclass
class Truth:
    """Units are as Blue is shown them by the model itself."""

    kind: str
    events: list = field(default_factory=list)
    ends: dict = field(default_factory=dict)
    """The units by id as each round ended. Round 0 is the deployment."""
    orders: dict = field(default_factory=lambda: defaultdict(list))
    """By round, phase and unit: each order played, with the unit and what it was offered."""
    stances: dict = field(default_factory=lambda: defaultdict(set))
    """By round and unit, every stance that it was in between two turns."""
    scores: tuple = ()
    objectives: tuple = ()

    @property
    def last_round(self):
        return max(self.ends)


class View:
    """The game as one seat is shown it."""

    def __init__(self, game, truth, side, force=None):
        self.game, self.truth, self.side, self.force = game, truth, side, force
        self._in_sight = set()

    def __getattr__(self, name):
        return getattr(self.game, name)

    def battle(self, side):
        battle = self.game.battle(side)
        if self.truth.kind == "twins":  # which share a name, as they do in the arena
            units = (replace(unit, name=unit.name.partition(" #")[0]) for unit in battle.units)
            return replace(battle, units=tuple(units))
        if self.truth.kind == "retreat":
            leaving = "NEAREST" if self.game.round >= 4 and not side else ""
            mission = Mission(destination_edge=leaving, forced_withdrawal=True)
            return replace(battle, mission=mission)
        if self.truth.kind == "allies":
            return self._with_allies(battle)
        return self._blinded(battle) if self.truth.kind == "blind" else battle

    def turn(self):
        turn, battle = self.game.turn(), self.battle(self.side)

        def known(target):
            return target in battle.by_id

        actors = tuple(
            replace(
                actor,
                shots=tuple(o for o in actor.shots if known(o.shot.target)),
                flipped_shots=tuple(o for o in actor.flipped_shots if known(o.shot.target)),
                spottable=tuple(filter(known, actor.spottable)),
            )
            for actor in turn.actors
            if battle.by_id[actor.unit].allegiance is Allegiance.OWN
        )
        declared = tuple(one for one in turn.declared if known(one.attacker) and known(one.target))
        self._turn = replace(turn, battle=battle, actors=actors, declared=declared)
        return self._turn

    def play(self, number, order):
        moment = self.game.round, self.game.phase, number
        self.game.play(number, order)
        actor = next(actor for actor in self._turn.actors if actor.unit == number)
        self.truth.orders[moment].append((order, self._turn.battle.by_id[number], actor))
        for unit in self.game.battle(0).units:
            if unit.stance:
                self.truth.stances[moment[0], unit.id].add(unit.stance)

    def _with_allies(self, battle):
        position = self.game.position
        landings = {
            position.hex_at(row.neighbours[(row.facing + HALF_TURN) % FACINGS])
            for piece, row in zip(position.pieces, position.state.units, strict=True)
            if piece.force == "Bravo" and row.crew.ejected
        }

        def seen(unit):
            its_pilot = unit.owner == "Blue" and unit.kind == "pilot" and unit.at.hex in landings
            unit = replace(unit, owner=ALLY) if unit.force == "Bravo" or its_pilot else unit
            theirs = self.force and unit.allegiance is Allegiance.OWN and unit.owner != self.force
            return replace(unit, allegiance=Allegiance.ALLY, design=None) if theirs else unit

        third = Player(ALLY, Allegiance.ENEMY if self.side else Allegiance.ALLY, "N")
        units = tuple(map(seen, battle.units))
        return replace(battle, units=units, players=(*battle.players, third), turn_queue=())

    def _blinded(self, battle):
        eyes = [unit.at.hex for unit in battle.own if unit.on_board]
        self._in_sight = {
            unit.id
            for unit in battle.units
            if unit.allegiance is Allegiance.OWN
            or (not unit.in_play and unit.id in self._in_sight)
            or (unit.on_board and any(unit.at.hex.distance(eye) <= SIGHT for eye in eyes))
        }
        units = tuple(unit for unit in battle.units if unit.id in self._in_sight)
        rules = replace(battle.rules, double_blind=True)
        return replace(battle, units=units, rules=rules, turn_queue=())


def play(seed):
    """A game's truth, and the turns of Blue's seat and of Red's."""
    kind, dice = KINDS[seed % len(KINDS)], random.Random(seed)
    ground = generated_board(dice, 10, 20 if kind == "support" else 9, town=kind == "town")
    armies = [Army(SIDES[n], "NS"[n], _forces(kind, dice, n)) for n in (0, 1)]
    game, truth = (
        Game.start(ground, armies, seed, last_round=2 if kind == "draw" else 8),
        Truth(kind),
    )
    if kind == "objectives":
        truth.objectives = (
            Objective("a", Aim.DESTROY, units=frozenset({3}), round=6),
            Objective("b", Aim.HOLD, ours=False, areas=(Area(Hex(4, 4), 2),), count=3, round=6),
        )
        game.play_for(truth.objectives)
    seats = [(0, "Blue"), (1, None), (0, ALLY)] if kind == "allies" else [(0, None), (1, None)]
    views = [View(game, truth, side, owner) for side, owner in seats]
    levels = [dice.choice((2, 3, 3, 4, 5)) for _ in views]
    players = [
        ModelPlayer(Contender("sds", level=level), view.side, True)
        for view, level in zip(views, levels, strict=True)
    ]
    while not game.over:
        number = game.round
        seat = next(n for n, v in enumerate(views) if v.side == game.side and v.turn().actors)
        players[seat].take_turn(views[seat])
        if game.over or number < game.round:
            truth.ends[number] = game.battle(0).by_id
            for view, player in zip(views, players, strict=True) if number else ():
                player.review(view)
    truth.events, truth.scores = game.events, (game.score(0), game.score(1))
    return truth, [player.record for player in players[:2]]


def generated_board(dice, width, height, town=False):
    """Scattered woods, ponds and rises, between two clear edges. A town has houses for woods."""
    middle = dice.choices(range(5), (30, 4, 1, 1, 3), k=width * (height - 2))
    palette = tuple(GROUNDS[key] for key in (".sh~-" if town else ".wW~-"))
    return Board(width, height, palette, (*[0] * width, *middle, *[0] * width))


def record(path, truth, side, turns):
    """MegaMek calls a game that is stopped a draw, whoever is ahead."""
    left = {u.owner for u in truth.ends[truth.last_round].values() if u.in_play and u.fights}
    stopped = len(left) != 1 and not truth.objectives
    result = "drawn" if stopped else {1: "won", 0.5: "drawn", 0: "lost"}[truth.scores[side]]
    write_recording(path, turns, player=SIDES[side], result=result)


def _forces(kind, dice, side):
    def drawn(names, count):
        return [_thinned(designs()[name], dice) for name in dice.choices(names, k=count)]

    if kind == "twins":
        return {"Alpha": drawn([dice.choice(MEKS[:2])], 2) + drawn(MEKS, side)}
    if kind == "mixed":
        return {"Alpha": drawn(MEKS, 1) + drawn(OTHERS, 3)}
    if kind == "town":
        return {"Alpha": drawn(CARRIERS, 1) + drawn(IN_TOWN, 3)}
    if kind == "support":
        return {"Alpha": drawn(SUPPORT, 3)}
    if kind == "allies" and not side:
        return {"Alpha": drawn(MEKS, 1), "Bravo": drawn(MEKS + OTHERS, 2)}
    return {"Alpha": drawn(MEKS, 4 if kind == "lance" else 2)}


def _thinned(unit, dice):
    """With little armour, a short game has its share of losses."""
    share = dice.choice((0.2, 0.4, 1))
    worn = (replace(part, armor=int(part.armor * share)) for part in unit.locations)
    return replace(unit, locations=tuple(worn))
