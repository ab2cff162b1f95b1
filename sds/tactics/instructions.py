"""Takes a player's message: finds the orders in it, carries them out, and gathers the reply."""

import copy
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from sds.battle.hexes import Hex
from sds.battle.naming import NamingError, may_name, name_words, words_of
from sds.battle.state import Battle, Settings
from sds.battle.unit import Unit
from sds.errors import SdsError
from sds.formations.tactic import Tactic
from sds.objectives import intake, reading
from sds.objectives.ledger import Statement
from sds.tactics import news
from sds.tactics.addressing import PICKING_WORDS, Addressee, OrderError, addressee
from sds.tactics.command import Command
from sds.tactics.memory import Memory
from sds.tactics.obedience import Pathfinder
from sds.tactics.orders import carrying, grammar, princess  # noqa: F401 - they fill DEEDS
from sds.tactics.orders.aims import aim_in
from sds.tactics.orders.desk import DEEDS, Desk
from sds.tactics.orders.grammar import ChatWord, Said

_UNKNOWN = "I do not know that order. 'help' lists them."
_MOST_WORDS, _MOST_CLAUSES, _MOST_BREAKS, _MOST_GUESSES = 60, 4, 8, 4
_SHORTEST_SLIP = 4
_BETWEEN_CLAUSES = ("and", "then", "but", "while", "so")
_THE_REST = ("everyone else", "everybody else", "rest", "rest of you", "others", "all others")
_A_SLIDER_S_REPLY = re.compile(r".*? will fight with ")


@dataclass(frozen=True, slots=True)
class Reply:
    accepted: bool
    lines: tuple[str, ...]
    memory: Memory
    buildings: tuple[Hex, ...] = ()
    shelled: tuple[Hex, ...] = ()
    """With `buildings`, the places that the next turns should offer shots at."""


class _UnknownOrderError(NamingError):
    """The grammar has no reading of some words."""


@dataclass(frozen=True, slots=True)
class _Taken:
    """What the orders of one message have come to so far."""

    memory: Memory
    lines: tuple[str, ...] = ()
    who: Addressee | None = None
    """Whom the last was for. The next is for them too, unless it names others."""
    directed: frozenset[Unit] = frozenset()
    addressed: frozenset[Unit] = frozenset()


def instruct(
    text: str,
    battle: Battle,
    settings: Settings,
    memory: Memory,
    pathfinder: Pathfinder,
    sender: str = "",
) -> Reply:
    """Take a message, or a burst of them, one a line. One that is refused changes nothing."""
    reader, messages = _Reader(battle, settings, pathfinder, sender), text.splitlines() or [""]
    lines: list[str] = []
    accepted = False
    for message in princess.gathered(messages):
        try:
            taken = reader.take(message, memory)
        except SdsError as refusal:
            lines.append(str(refusal))
        else:
            accepted, memory = True, taken.memory
            lines += taken.lines
    command = Command(battle, settings, memory)
    if accepted and settings.talks:
        news.note_as_told(command, pathfinder)
    lines = list(dict.fromkeys(lines))
    reply = (_as_one(lines),) if messages[1:] else tuple(lines)
    return Reply(accepted, reply, memory, command.ordered_buildings(), command.shelled_hexes())


def _as_one(lines: Sequence[str]) -> str:
    """A manoeuvre of the bot panel sets several sliders, and its answer is one sentence."""
    merged: list[str] = []
    for line in lines:
        opening = _A_SLIDER_S_REPLY.match(line)
        if opening and merged and merged[-1].startswith(opening[0]):
            settings = merged[-1].removeprefix(opening[0]).partition(".")[0]
            more = line.removeprefix(opening[0])
            merged[-1] = f"{opening[0]}{settings.split(', but')[0]}, {more}"
        else:
            merged.append(line)
    return " ".join(merged)


@dataclass(frozen=True, slots=True)
class _Reader:
    battle: Battle
    settings: Settings
    pathfinder: Pathfinder
    sender: str

    def take(self, text: str, memory: Memory) -> _Taken:
        if aim := aim_in(text):
            return self._objective(aim.words, not aim.enemy, memory)
        try:
            return self._take(text, memory)
        except NamingError as refusal:
            for slip, meant in islice(self._slips(text), _MOST_GUESSES):
                try:
                    self._take(re.sub(rf"\b{re.escape(slip)}\b", meant, text.casefold()), memory)
                except NamingError:
                    continue
                except OrderError:
                    pass
                raise OrderError(f"I do not know '{slip}'. Did you mean '{meant}'?") from refusal
            words_read = grammar.chat_words(text, self.battle.units)
            if not grammar.readings(words_read) and reading.is_objective(text):
                return self._objective(text, True, memory)
            raise

    def _objective(self, words: str, ours: bool, memory: Memory) -> _Taken:
        memory = copy.deepcopy(memory)
        ledger = memory.objectives
        if not words:
            lines = intake.listing(self.battle, ledger, ours)
        elif words.casefold() == "clear":
            lines = intake.clear(ledger, ours)
        else:
            lines = intake.accept(ledger, Statement(words, self.sender, ours), self.battle)
        return _Taken(memory, tuple(lines))

    def _take(self, text: str, memory: Memory) -> _Taken:
        """A command of Princess's with its colon comes first, and without one last."""
        words, start = grammar.chat_words(text, self.battle.units), _Taken(memory)
        if len(words) > _MOST_WORDS:
            raise OrderError("That is too long. Give one order at a time.")
        before_colons = {word for part in text.split(":")[:-1] for word in words_of(part)[-1:]}
        plain, faults = words_of(grammar.with_plain_hexes(text)), []
        hers = [at for at, word in enumerate(plain) if princess.princess_command(word)][
            :_MOST_BREAKS
        ]
        abbreviated = len(plain) == 1 and len(plain[0]) == 2  # her "nw" is not the north-west
        marked = [at for at in hers if abbreviated or plain[at] in before_colons]
        for at in (*marked, None, *(at for at in hers if at not in marked)):
            try:
                return self._clauses(words, start) if at is None else self._hers(plain, at, start)
            except NamingError as fault:
                if at is None or at in marked:
                    faults.append(fault)
        raise _most_telling(faults)

    def _hers(self, words: Sequence[str], at: int, taken: _Taken) -> _Taken:
        command = princess.princess_command(words[at])
        assert command
        desk = self._desk(addressee(words[:at], self.battle), taken)
        return replace(taken, lines=tuple(command.take(desk, words[at + 1 :])), memory=desk.memory)

    def _clauses(
        self, words: Sequence[ChatWord], taken: _Taken, left: int = _MOST_CLAUSES
    ) -> _Taken:
        """Take all the words as one order, or else the longest order that they begin with."""
        breaks = [
            at
            for at in range(1, len(words))
            if words[at - 1].text not in _BETWEEN_CLAUSES
            and (words[at - 1].pause or words[at].text in _BETWEEN_CLAUSES)
        ]
        faults = []
        for end in (len(words), *reversed(breaks[: _MOST_BREAKS * (left > 1)])):
            try:
                first = self._order(words[:end], taken)
            except NamingError as fault:
                faults.append(fault)
                continue
            rest = list(words[end:])
            while rest and rest[0].text in _BETWEEN_CLAUSES:
                del rest[0]
            return self._clauses(rest, first, left - 1) if rest else first
        raise _most_telling(faults)

    def _order(self, words: Sequence[ChatWord], taken: _Taken) -> _Taken:
        """The first reading whose names are all known is the one that was meant."""
        faults: list[NamingError] = []
        for said in grammar.readings(words):
            try:
                who = self._addressee(said, taken)
                desk = self._desk(who, taken)
                if who is taken.who and taken.directed and _adds_nothing(said, desk):
                    return taken
                lines = DEEDS[said.deed](desk, said)
            except NamingError as fault:
                faults.append(fault)
                continue
            if who is taken.who and taken.directed & set(desk.directed):
                raise OrderError("I take one move or tactic at a time. Give the next one later.")
            halt = said.deed == "hold" and not said.hexes  # as in "stop, fall back"
            directed, addressed = (
                frozenset(() if halt else desk.directed),
                taken.addressed | set(who.units),
            )
            directed |= taken.directed if who is taken.who else set()
            return _Taken(desk.memory, (*taken.lines, *lines), who, directed, addressed)
        raise faults[0] if faults else _UnknownOrderError(_UNKNOWN)

    def _addressee(self, said: Said, taken: _Taken) -> Addressee:
        if " ".join(said.who) not in _THE_REST:
            return addressee(said.who, self.battle) if said.who or not taken.who else taken.who
        command = Command(self.battle, self.settings, taken.memory)
        ordered = (unit for unit in self.battle.own if command.orders_for(unit).directs)
        busy = taken.addressed or set(ordered)
        if rest := [unit for unit in self.battle.own if unit.force and unit not in busy]:
            return Addressee.of(rest, self.battle)
        raise OrderError("That leaves no unit.")

    def _desk(self, who: Addressee, taken: _Taken) -> Desk:
        command = Command(self.battle, self.settings, copy.deepcopy(taken.memory))
        return Desk(command, who, self.pathfinder, self.sender)

    def _slips(self, text: str) -> Iterator[tuple[str, str]]:
        """Unknown words, each with a known one that is a single keystroke away."""
        units = self.battle.units
        known = sorted({*grammar.vocabulary(), *name_words(units), *PICKING_WORDS})
        for word in grammar.chat_words(text, units)[:_MOST_WORDS]:
            typed = word.text
            if len(typed) >= _SHORTEST_SLIP and typed.isalpha() and typed not in known:
                near = () if may_name(typed, units) else known
                yield from ((typed, meant) for meant in near if _one_slip_apart(typed, meant))


def _adds_nothing(said: Said, desk: Desk) -> bool:
    """Whether a second order only says what the first brings about, as in "charge and attack"."""
    if said.name or said.hexes or said["WAY"]:
        return False
    orders = [desk.command.orders_for(unit) for unit in desk.units]
    if said.deed == "assail" or (said.deed, said.tactic) == ("play", Tactic.ENGAGE):
        return not any(each.hold_fire for each in orders)
    settles = said.deed == "hold" or (said.deed, said.tactic) == ("play", Tactic.ENTRENCH)
    return settles and any(each.hold for each in orders)


def _most_telling(faults: Sequence[NamingError]) -> NamingError:
    return next((f for f in faults if not isinstance(f, _UnknownOrderError)), faults[0])


def _one_slip_apart(typed: str, meant: str) -> bool:
    """A letter is missing, added, wrong or swapped with the next, or the wrong one is doubled."""
    if typed[0] != meant[0] or len(meant) < _SHORTEST_SLIP:
        return False
    if re.sub(r"(.)\1", r"\1", typed) == re.sub(r"(.)\1", r"\1", meant):
        return True
    same = next((at for at, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), -1)
    if same < 0:
        return abs(len(typed) - len(meant)) == 1
    ours, theirs = typed[same:], meant[same:]
    return theirs in (ours[1:], ours[1::-1] + ours[2:]) or theirs[1:] in (ours, ours[1:])
