"""A real game in which units start where the test puts them, and do only what it says."""

from sds.wire.v1 import bot_pb2 as bot
from tests.bridge.sparring import ALWAYS_HITS

PLAYS = ["infantry", "battle_armor", "vtol", "protomek", "turret", "off_board", "carrier"]
NORTH, SOUTH = 0, 3
HOUSE = (0, "building:3;bldg_cf:90;bldg_elev:2")
MOVEMENT, FIRING, PHYSICAL = bot.PHASE_MOVEMENT, bot.PHASE_FIRING, bot.PHASE_PHYSICAL


class Stage:
    """A game in which SDS's units do nothing but what `orders` says, and the foe nothing."""

    def __init__(self, table):
        self.table, self.plays = table, PLAYS
        self.ids, self.orders, self.offers = {}, {}, {}
        self.lurking = {}  # by round
        table.service.script = self._answer

    def lay(self, rounds=1, sheet=None, size=(8, 12), **options):
        self.table.lay([], [], rounds=rounds, size=size, sheet=sheet or {}, **options)

    def put(self, name, design, place=None, *, foe=False, owner=None, prepare=lambda unit: None):
        """Add a unit that faces the other side. With no place, it deploys in the usual way."""
        server = self.table.server
        lobby, common = server.game.lobby(), server.jvm.gateway.jvm.megamek.common
        unit = lobby.unit(design, ALWAYS_HITS, ALWAYS_HITS, [])
        if place:
            unit.setPosition(common.Coords(*place))
            unit.setDeployed(True)
            unit.setFacing(NORTH if foe else SOUTH)
            unit.setSecondaryFacing(unit.getFacing())
        prepare(unit)
        lobby.addForce(owner or ("Foe" if foe else "SDS"), "", [unit])
        self.ids[name] = unit.getId()
        return unit.getId()

    def order(self, name, phase, make, number=1):
        """`make` is an order, or a function from the unit's offer and the unit to one."""
        self.orders[self.ids[name], phase, number] = make

    def play(self):
        self.turns = self.table.play(120)
        assert not [rejection for turn in self.turns for rejection in turn.request.rejected]
        assert not self.table.fallbacks
        assert [line for line in self.table.faults() if "not recognize player" not in line] == []

    def seen(self, name, phase=bot.PHASE_REVIEW, number=None):
        """The unit as the service last saw it in a phase."""
        battles = [t.request.battle for t in self.turns if t.request.phase == phase]
        latest = [each for each in battles if number in (None, each.round)][-1]
        return next(unit for unit in latest.units if unit.id == self.ids[name])

    def is_hurt(self, name):
        unit = self.seen(name)
        return unit.HasField("removal") or any(
            (part.armor, part.rear_armor, part.structure)
            != (part.full_armor, part.full_rear_armor, part.full_structure)
            for part in unit.locations
        )

    def _answer(self, request):
        answer = bot.ActivateResponse(
            plays=self.plays, lurking=self.lurking.get(request.battle.round)
        )
        if not request.actors:
            return answer
        actor = request.actors[0]
        key = (actor.unit, request.phase, request.battle.round)
        self.offers[key] = actor
        unit = next(unit for unit in request.battle.units if unit.id == actor.unit)
        field = {bot.PHASE_DEPLOYMENT: "deploy", MOVEMENT: "move", PHYSICAL: "strike"}
        order = getattr(answer, field.get(request.phase, "fire"))
        order.SetInParent()
        if make := self.orders.pop(key, None):  # a move that a failed roll cuts short is not redone
            order.CopyFrom(make(actor, unit) if callable(make) else make)
        elif request.phase == bot.PHASE_DEPLOYMENT:
            order.hex.CopyFrom(actor.deployable[0])
        answer.unit = actor.unit
        return answer


def firing(*, trait=None, kind="unit", **more):
    """Fires each weapon that is offered at a kind of target, or only loads with a trait."""

    def order(actor, unit):
        weapons = {weapon.id: weapon for weapon in unit.weapons}
        shots = {}
        for option in actor.shots:
            traits = weapons[option.shot.weapon].loads[option.shot.load].traits
            plain = trait is None and not {"leg_attack", "swarm"} & set(traits)
            if option.shot.target.HasField(kind) and (plain or trait in traits):
                shots.setdefault(option.shot.weapon, option.shot)
        return bot.FireOrder(shots=shots.values(), **more)

    return order


def place(unit):
    return unit.stance.hex.x, unit.stance.hex.y, unit.stance.elevation


def shut_down(unit):
    unit.performManualShutdown()
