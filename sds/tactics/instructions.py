"""Reads a player's order: whom it is for, and which order it is."""

import copy
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from sds.battle.state import Battle, Settings
from sds.tactics import briefs
from sds.tactics.addressing import OrderError, addressee, words_of
from sds.tactics.command import Command
from sds.tactics.desk import Desk
from sds.tactics.memory import Memory
from sds.tactics.obedience import Pathfinder
from sds.tactics.plays import PLAYBOOK
from sds.tactics.princess import princess_command

_Handler = Callable[[Desk, Sequence[str]], list[str]]


@dataclass(frozen=True, slots=True)
class Form:
    """One kind of order. `phrases` are the ways to say it, the usual one first."""

    phrases: tuple[str, ...]
    arguments: str
    meaning: str
    take: _Handler


def _help(_desk: Desk, _words: Sequence[str]) -> list[str]:
    usual = ", ".join(f"{form.phrases[0]} {form.arguments}".strip() for form in FORMS)
    return [
        f"Write my name, a colon, the forces or units if not all, then: {usual}.",
        f"The tactics are {', '.join(PLAYBOOK)}.",
    ]


FORMS = (
    Form(
        ("tactic",),
        "TACTIC",
        "Plays that tactic until told otherwise. The tactic's name alone will do.",
        Desk.tactic,
    ),
    Form(
        ("flank", "go around", "go round"),
        "[left|right]",
        "Goes round the enemy, on that side as the force faces it.",
        Desk.flank,
    ),
    Form(
        ("go", "goto", "move"),
        "HEX...",
        "Goes through the hexes in turn, then fights on.",
        Desk.go,
    ),
    Form(("then",), "HEX...", "Adds hexes to the route.", Desk.then),
    Form(
        ("hold", "stay", "defend"),
        "[HEX]",
        "Takes the hex, or the ground it stands on, and stays.",
        Desk.hold,
    ),
    Form(
        ("follow", "stay with", "come with", "stick with"),
        "me|FRIEND",
        "Keeps within a few hexes of your units, or of the friend named, and fights from there.",
        Desk.follow,
    ),
    Form(
        ("escort", "guard", "protect", "cover"),
        "me|FRIEND",
        "Keeps close to that friend, on the side toward the enemy.",
        Desk.escort,
    ),
    Form(
        ("fall back", "pull back", "back off"),
        "[HEX]",
        "Gives ground toward its home edge, or to the hex, and holds there. It stays on the map.",
        Desk.fall_back,
    ),
    Form(
        ("attack", "shoot", "fire on", "fire at"),
        "ENEMY...",
        "Prefers those units as targets. With a hex, it attacks the building there.",
        Desk.attack,
    ),
    Form(
        ("focus fire", "focus", "kill", "destroy", "concentrate fire", "concentrate"),
        "ENEMY",
        "Goes for that unit, and shoots at it whenever it has a shot.",
        Desk.focus,
    ),
    Form(("ignore", "spare"), "ENEMY...", "Does not attack those units.", Desk.ignore),
    Form(
        ("hold fire", "cease fire", "hold your fire", "stop firing", "weapons hold"),
        "",
        "Makes no attack until it is told to open fire, or is given a target.",
        Desk.hold_fire,
    ),
    Form(
        ("open fire", "fire at will", "weapons free", "resume fire", "resume firing"),
        "",
        "Attacks again.",
        Desk.open_fire,
    ),
    Form(
        ("flee", "retreat"),
        "[EDGE]",
        "Leaves the map by that edge, or by its home edge.",
        Desk.flee,
    ),
    Form(
        ("load", "mount up"),
        "",
        "Each carrier goes to the nearest of SDS's troops that it has room for, takes them on, and "
        "keeps them until it is told to unload. Unordered, it fetches slow troops that are far "
        "from the fight.",
        Desk.load,
    ),
    Form(
        ("unload", "dismount"),
        "[HEX]",
        "Puts its passengers down, there or where it stands. Unordered, it does so near the enemy.",
        Desk.unload,
    ),
    Form(("withdrawal",), "on|off", "Sets whether crippled units leave.", Desk.withdrawal),
    Form(("resume", "cancel"), "", "Cancels the orders.", Desk.resume),
    Form(("status", "report"), "", "Reports formation, tactic and orders.", briefs.status),
    Form(("help",), "", "Lists these.", _help),
)

_BY_PHRASE = {tuple(phrase.split()): form for form in FORMS for phrase in form.phrases}
_LONGEST_PHRASE = max(map(len, _BY_PHRASE))
_FILLERS = ("to", "by", "at", "on", "the", "hex", "edge", "via", "then", "please")
_CLOSE_SPELLING = 0.7


@dataclass(frozen=True, slots=True)
class Reply:
    accepted: bool
    lines: tuple[str, ...]
    memory: Memory


def instruct(
    text: str,
    battle: Battle,
    settings: Settings,
    memory: Memory,
    pathfinder: Pathfinder,
    sender: str = "",
) -> Reply:
    """Take "[FORCES or UNITS] ORDER". One that is refused leaves the memory as it was."""
    command = Command(battle, settings, copy.deepcopy(memory))

    def desk_for(words: Sequence[str]) -> Desk:
        return Desk(command, addressee(words, battle), pathfinder, sender)

    try:
        lines = _take(words_of(text), desk_for)
    except OrderError as refusal:
        return Reply(False, (str(refusal),), memory)
    return Reply(True, tuple(dict.fromkeys(lines)), command.memory)


def _phrases_at(words: Sequence[str], at: int) -> Iterator[tuple[str, ...]]:
    """The phrases that begin at a word, the longest first."""
    spans = (tuple(words[at : at + length]) for length in range(_LONGEST_PHRASE, 0, -1))
    return (span for span in spans if span in _BY_PHRASE)


def _take(words: list[str], desk_for: Callable[[Sequence[str]], Desk]) -> list[str]:
    """The verb is the last one that has a known addressee before it: a name may hold a verb."""
    refusal = None
    for at, verb in reversed(list(enumerate(words))):
        phrase, hers = next(_phrases_at(words, at), None), princess_command(verb)
        if not (phrase or verb in PLAYBOOK or hers):
            continue
        try:
            desk = desk_for([word for word in words[:at] if word != "please"])
        except OrderError as unknown:
            refusal = unknown
            continue
        rest = words[at + len(phrase or (verb,)) :]
        if phrase and _BY_PHRASE[phrase].take is Desk.withdrawal:
            return desk.withdrawal(rest)
        if phrase:
            return _BY_PHRASE[phrase].take(desk, _without_fillers(rest))
        if verb in PLAYBOOK:
            return desk.tactic([verb, *_without_fillers(rest)])
        if hers and hers.orders:
            orders = ([*words[:at], *order.split()] for order in hers.orders(rest))
            return [line for order in orders for line in _take(order, desk_for)]
        raise OrderError(hers.meaning if hers else "")
    known = [*(" ".join(phrase) for phrase in _BY_PHRASE), *PLAYBOOK]
    near = (m for word in words for m in get_close_matches(word, known, 1, _CLOSE_SPELLING))
    guess = next((f" Did you mean '{match}'?" for match in near), "")
    raise refusal or OrderError(f"I do not know that order.{guess} 'help' lists them.")


def _without_fillers(words: Sequence[str]) -> list[str]:
    return [word for word in words if word not in _FILLERS]
