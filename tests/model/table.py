"""The one place where the tests of the rules touch the model.

Each action takes the dice that it must roll, and returns the events as lines of text. Dice are
written as "to hit 8, facing d3, slot #0, location 7x2": a total of two dice, the face of one, or
what is picked, counted from 0, with "x" for a repeat. The words before each are for the reader.
A roll that is missing, left over or of the wrong kind fails the test.
"""

import re
from contextlib import contextmanager
from dataclasses import replace

from sds.battle.hexes import Hex
from sds.battle.orders import FireOrder, MoveOrder, StrikeOrder
from sds.battle.state import Battle, Phase, Player, Rules, Turn
from sds.battle.unit import Allegiance
from sds.battle.words import Edition, Part, Step
from sds.model import events
from sds.model.game import Game
from sds.model.position import IllegalOrderError
from sds.rules import damage
from sds.rules.codes import NONE, code, place_of
from sds.rules.dice import script_dice
from sds.rules.hits import Impact
from sds.rules.words import Harm, Throw
from tests.model.pieces import NORTH, SIZE, SOUTH, Piece, is_named, laid

__all__ = ["Game", "IllegalOrderError", "Table"]

TWO_DICE, ONE_DIE, PICK = "", "d", "#"
_THROWS = {TWO_DICE: Throw.TWO_DICE, ONE_DIE: Throw.ONE_DIE, PICK: Throw.PICK}
_ROLL = re.compile(r"(?:.* )?([d#]?)(\d+)(?:x(\d+))?")
_PLAYERS = (Player("Blue", Allegiance.OWN, "N"), Player("Red", Allegiance.ENEMY, "S"))


class Table:
    """Blue's units are numbered from 1, and Red's follow. Blue acts first in the first round.

    Unless it says otherwise, Blue's stands at (4, 2) facing south, and Red's `gap` hexes south of
    it, facing north. The game ends after `rounds`, with no roll for the next initiative.
    """

    def __init__(
        self,
        blue="Hunchback",
        red="Hunchback",
        *,
        gap=20,
        terrain="",
        size=SIZE,
        phase="movement",
        rounds=1,
        edition="total_warfare",
    ):
        board, fresh, units = laid(terrain, size), {}, []
        seats = zip(_PLAYERS, (blue, red), (2, 2 + gap), (SOUTH, NORTH), strict=True)
        for player, force, row, facing in seats:
            for each in force if isinstance(force, list) else [force]:
                piece = each if isinstance(each, Piece) else Piece(each)
                way = facing if piece.facing is None else piece.facing
                piece = replace(piece, at=piece.at or (4, row), facing=way)
                seat = {"id": len(units) + 1, "allegiance": player.allegiance, "owner": player.name}
                fresh[seat["id"]] = replace(piece.fresh(), **seat)
                units.append(replace(piece.worn(board), **seat))
        rules = Rules(edition=Edition(edition), indirect_fire=True)
        turn = Turn(Phase(phase), Battle(1, board, tuple(units), _PLAYERS, rules))
        self.game = Game.resume(turn, seed=0, last_round=rounds, designs=fresh)
        self._steady = None

    # Reading the position.

    def __getitem__(self, number):
        return self.game.battle(0).by_id[number]

    @property
    def board(self):
        return self.game.battle(0).board

    @property
    def actors(self):
        """The units that may take the present turn."""
        return [actor.unit for actor in self.game.turn().actors]

    def place(self, number):
        return tuple(self[number].at.hex)

    def points(self, number, location):
        """A location's armour, rear armour and structure."""
        part = next(each for each in self[number].locations if each.name == location)
        return part.armor, part.rear_armor, part.structure

    def speed(self, number):
        mobility = self[number].mobility
        return mobility.walk, mobility.run, mobility.jump

    def loads(self, number):
        """The rounds left for each way of firing that works, by a name such as "RT AC/20"."""
        return {name: load.rounds for name, load in self._loads(number).values()}

    def shots(self, number, target=2):
        """The number that each shot on offer needs."""
        return {name: option.to_hit for name, option in self._shots(number, target)}

    def strikes(self, number):
        """The number, damage and table of each physical attack on offer."""
        offered = self.game.offer(number).strikes
        return {str(s.kind): (s.to_hit, s.damage, str(s.table)) for s in offered}

    def slot(self, number, name, less=0):
        """The pick of a component, such as "CT gyro", once `less` slots before it have been hit."""
        within = [c for c in self[number].internals.components if c.location == name.split()[0]]
        slots = [each for each in within for _ in range(each.slots - each.hits)]
        return f"{PICK}{next(i for i, each in enumerate(slots) if is_named(each, name)) - less}"

    # Orders.

    def play(self, number, order, dice=""):
        with self._rolling(dice) as story:
            self.game.play(number, order)
        return story

    def move(self, number, steps="", dice="", **rest):
        """Steps are written as "forward*3 left"."""
        counted = (word.partition("*") for word in steps.split())
        path = tuple(Step(step) for step, _, count in counted for _ in range(int(count or 1)))
        return self.play(number, MoveOrder(path, **rest), dice)

    def jump(self, number, to, facing=SOUTH, dice="", ram=None):
        order = MoveOrder(destination=Hex(*to), facing=facing, jump=True, ram=ram)
        return self.play(number, order, dice)

    def fire(self, number, *shots, dice="", aim=None, spot=None):
        """Each shot is a load's name, at unit 2, or a name and a target."""
        aimed = ((shot, 2) if isinstance(shot, str) else shot for shot in shots)
        chosen = tuple(dict(self._shots(number, target))[name].shot for name, target in aimed)
        return self.play(number, FireOrder(aim, chosen, spot), dice)

    def strike(self, number, *kinds, dice=""):
        offered = {strike.kind: strike for strike in self.game.offer(number).strikes}
        return self.play(number, StrikeOrder(tuple(offered[kind] for kind in kinds)), dice)

    def wait(self, dice=""):
        """Pass one turn."""
        with self._rolling(dice) as story:
            self.game.pass_turn()
        return story

    def end_phase(self, dice=""):
        """Pass the turns that are left. With no blows to strike, firing runs on into heat."""
        return self._pass_while(lambda turn: (turn.battle.round, turn.phase), dice)

    def end_round(self, dice=""):
        return self._pass_while(lambda turn: turn.battle.round, dice)

    def _pass_while(self, moment, dice):
        with self._rolling(dice) as story:
            now = moment(self.game.turn())
            while not self.game.over and moment(self.game.turn()) == now:
                self.game.pass_turn()
        return story

    def _loads(self, number):
        return {
            (gun.id, index): (f"{gun.location} {load.name}", load)
            for gun in self[number].weapons
            for index, load in enumerate(gun.loads)
        }

    def _shots(self, number, target):
        loads = self._loads(number)
        offered = (each for each in self.game.offer(number).shots if each.shot.target == target)
        return [(loads[each.shot.weapon, each.shot.load][0], each) for each in offered]

    # All that reaches inside the game is below.

    def hit(self, number, location, points, dice="", *, harm="other", piercing=False):
        """One hit from nowhere. A location such as "CTr" is struck from behind."""
        part, rear = Part(location.removesuffix("r")), location.endswith("r")
        impact, position = Impact(place_of(part), rear, piercing, NONE), self.game.position
        kinds = code(events.Source.WEAPON), code(Harm[harm.upper()])
        with self._rolling(dice) as story:
            damage.hit(position.state.table, position.unit(number), impact, points, *kinds)
        self.game.forget_views()
        return story

    def steady(self, total, face=1):
        """From now on two dice always roll this total, and one die or a pick this face."""
        self._steady = total, face

    @contextmanager
    def _rolling(self, text):
        story, before, rolls = Story(), len(self.game.events), _rolls(text)
        dice = self.game.position.state.table.dice
        script_dice(dice, rolls)
        if self._steady:
            dice.scripted, (dice.loaded_total, dice.loaded_face) = False, self._steady
        try:
            yield story
            assert dice.script_used == len(rolls), "Rolls were left over"
        except (AssertionError, LookupError) as error:
            told = [tell(event.what) for event in self.game.events[before:]]
            lines = [f"{error}", f"Still to be rolled: {rolls[dice.script_used :]}", *told]
            raise AssertionError("\n".join(lines)) from error
        story += [tell(event.what) for event in self.game.events[before:]]


def _rolls(text):
    entries = (_ROLL.fullmatch(entry.strip()) for entry in text.split(",") if entry.strip())
    return [(_THROWS[e[1]], int(e[2])) for e in entries for _ in range(int(e[3] or 1))]


class Story(list):
    """Lines that show as they would be read."""

    def __repr__(self):
        return "\n".join(self) or "nothing happens"

    def of(self, words):
        return [line for line in self if words in line]

    def damage(self, number):
        """All the damage that a unit took."""
        return sum(int(line.split()[2]) for line in self if line.startswith(f"{number} takes "))


def tell(what):
    match what:
        case events.Attack(unit, target, means, to_hit, roll):
            return f"{unit} attacks {target} with {means}: needs {to_hit}, rolls {roll}"
        case events.Hit(unit, location, points, source):
            return f"{unit} takes {points} on {location} ({source})"
        case events.Critical(unit, location, effect):
            return f"{unit} critical in {location}: {effect}"
        case events.LocationLost(unit, location, flooded):
            return f"{unit} {'floods' if flooded else 'loses'} {location}"
        case events.Explosion(unit, location, name, points):
            return f"{unit} explosion in {location}: {name} for {points}"
        case events.Fall(unit, reason):
            return f"{unit} falls: {reason}"
        case events.PilotHurt(unit, hits, unconscious):
            return f"{unit} pilot hit {hits}" + ", unconscious" * unconscious
        case events.Shutdown(unit):
            return f"{unit} shuts down"
        case events.Kill(unit, cause, attacker):
            return f"{unit} is out: {cause}" + f", by {attacker}" * (attacker is not None)
    raise NotImplementedError(what)
