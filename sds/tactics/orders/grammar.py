"""Puts a line of chat to the grammar in `orders.lark`, and gives each way of reading it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sds.battle.naming import is_hex, may_name, words_of
from sds.battle.unit import Unit
from sds.tactics.addressing import PICKING_WORDS
from sds.tactics.plays import PLAYBOOK

if TYPE_CHECKING:
    from lark import Lark

_GRAMMAR = Path(__file__).with_name("orders.lark")
_COURTESIES = re.compile(
    r"(?<![\w#'-])(please|pls|plz|kindly|thanks|thank you|thx|ty|cheers|hey|ok|okay|alright|yo|sir"
    r"|guys|boys|lads|folks|buddy|just|right now|right away|now|immediately|asap|at once|quickly"
    r"|quick|already|again|anymore|for me|for now|for a bit|a bit|a little|slightly|i said"
    r"|if you can|if possible|if you would|when you can|this turn|this round|actually|sorry"
    r"|damn|damned|bloody|dammit|the hell|the heck|the|your|hex|at all costs|no matter what"
    r"|currently|and see what you find)(?![\w'-])"
)
_BEFORE_A_GERUND = ("stop", "quit", "cease", "start", "begin", "keep", "continue", "resume", "mind")
_BEFORE_A_GERUND_TOO = ("no", "more", "on", "commence")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PAUSE_AFTER = {"_NOT": "", "_WELL": ","}
"""The comma tells "no, attack" from "no attack". After any other word it may stand or not."""
_RULES_OF_NAMES = ("who", "name", "later")


class ChatWord(NamedTuple):
    text: str
    """As it was typed, in lower case."""
    shown: str
    """As the grammar sees it."""
    pause: bool
    """Whether a comma or the end of a sentence follows."""


@dataclass(frozen=True, slots=True)
class Said:
    """One way of reading an order."""

    deed: str
    who: tuple[str, ...] = ()
    name: tuple[str, ...] = ()
    """The friends or enemies that it is about."""
    later: tuple[str, ...] = ()
    hexes: tuple[str, ...] = ()
    tactic: str = ""
    number: int | None = None
    keywords: tuple[tuple[str, str], ...] = ()

    def __getitem__(self, terminal: str) -> str:
        """The words that matched a terminal of the grammar, such as WAY, or nothing."""
        return dict(self.keywords).get(terminal, "")


@cache
def vocabulary() -> frozenset[str]:
    rules = re.sub(r"//.*", "", _source())
    words = {word for phrase in re.findall(r'"([^"]*)"', rules) for word in phrase.split()}
    compass = ("north", "south", "east", "west")
    endings = (*compass[2:], "-east", "-west", "ern", "ward", "wards")
    return frozenset({*words, *(point + ending for point in compass for ending in endings)})


def chat_words(text: str, units: Sequence[Unit]) -> list[ChatWord]:
    """The words that matter, each marked as a keyword, a name or both. A courtesy matters only
    if it is the whole line, or a force's name."""
    kept = {" ".join(words_of(text)), *(unit.force.casefold() for unit in units)}
    words: list[ChatWord] = []
    for stretch in re.findall(r'(?:"[^"]*"|[^,;.!?]|[.!?](?=\w))+', with_plain_hexes(text)):
        pieces = re.split(r'("[^"]*")', " ".join(words_of(stretch)))
        pieces[::2] = (
            _COURTESIES.sub(lambda found: found[0] * (found[0] in kept), piece)
            for piece in pieces[::2]
        )
        for word in words_of(" ".join(pieces)):
            if word not in ("-", "--"):
                words.append(ChatWord(word, _shown(word, words, units), False))
        if words:
            words[-1] = words[-1]._replace(pause=True)
    return words


def readings(words: Sequence[ChatWord]) -> list[Said]:
    """Every reading of one order. Those that take fewer words for names come first."""
    from lark import UnexpectedInput

    shown = [f"{word.shown}{',' * word.pause} " for word in words]
    owners = [word for word, text in zip(words, shown, strict=True) for _ in text]
    try:
        forest = _parser().parse("".join(shown))
    except UnexpectedInput:
        return []
    found = dict.fromkeys(_said(parts, owners) for parts in _flattened(forest))
    return sorted(found, key=_rank)


def _rank(said: Said) -> tuple[int, int, int]:
    """Between equals, the rule that stands first in the grammar wins."""
    return (
        len(said.who + said.name + said.later),
        -len(said.hexes),
        _source().find(f"> {said.deed}\n"),
    )


@cache
def _source() -> str:
    tactics = " | ".join(f'"{name}"' for name in PLAYBOOK)
    return f"{_GRAMMAR.read_text('utf-8')}\nTACTIC: {tactics}\n"


@cache
def _parser() -> "Lark":
    """Lark is loaded here, so that a command which reads no order never waits for it."""
    from lark import Lark
    from lark.lexer import PatternRE, TerminalDef

    def whole_words(terminal: TerminalDef) -> None:
        pause = _PAUSE_AFTER.get(terminal.name, ",?")
        terminal.pattern = PatternRE(f"(?i:{terminal.pattern.to_regexp()}){pause} ")

    return Lark(_source(), ambiguity="explicit", edit_terminals=whole_words)


def with_plain_hexes(text: str) -> str:
    """Read "(0817)", "08.17" and the bot panel's "0810-0811" as printed numbers."""
    text = re.sub(r"\b(0\d)[ ,./-](\d\d)\b", r"\1\2", text)
    return re.sub(r"[(\[>-]*(?<![\w#])(\d{4}|\d{6})\b[)\]]?", r" \1", text)


def _shown(word: str, before: Sequence[ChatWord], units: Sequence[Unit]) -> str:
    if is_hex(word):
        return "@"
    if word in _NUMBERS or re.fullmatch(r"[0-9]{1,3}", word):
        return "9"
    keyword, known = word.replace("'", ""), vocabulary()
    if before and before[-1].text in (*_BEFORE_A_GERUND, *_BEFORE_A_GERUND_TOO):
        stem = keyword.removesuffix("ing")
        if stem != keyword and f'"{before[-1].text} {keyword}"' not in _source():
            keyword = next(
                (verb for verb in (stem, stem + "e", stem[:-1]) if verb in known), keyword
            )
    if keyword not in known:
        return "X"
    return keyword.upper() if word in PICKING_WORDS or may_name(word, units) else keyword


_Part = tuple[str, Any]
"""A rule or a terminal, with the tokens that it took."""


def _flattened(node: Any) -> Iterator[list[_Part]]:
    """The parts of each tree in a forest."""
    if node is None:
        yield []
    elif isinstance(node, str):
        yield [(node.type, [node])]  # type: ignore[attr-defined]
    elif node.data == "_ambig":
        for choice in node.children:
            yield from _flattened(choice)
    elif node.data in (*_RULES_OF_NAMES, "via"):
        yield [(str(node.data), node.children)]
    else:
        trees: list[list[_Part]] = [[(str(node.data), [])]]
        for child in node.children:
            trees = [[*tree, *more] for more in _flattened(child) for tree in trees]
        yield from trees


def _said(parts: Sequence[_Part], owners: Sequence[ChatWord]) -> Said:
    def typed(label: str) -> tuple[str, ...]:
        """A comma within a list of names is read as "and"."""
        words = [owners[t.start_pos] for name, tokens in parts if name == label for t in tokens]
        listing = label in _RULES_OF_NAMES
        texts = [text for w in words for text in (w.text, "and")[: 1 + (w.pause and listing)]]
        return tuple(texts[:-1] if listing and texts[-1:] == ["and"] else texts)

    _, deed, *tactic = (name for name, tokens in parts if not tokens)
    keywords = {name: tokens[0].strip(", ").lower() for name, tokens in parts if name.isupper()}
    number = next((_NUMBERS.index(n) if n in _NUMBERS else int(n) for n in typed("NUMBER")), None)
    return Said(
        deed,
        typed("who"),
        typed("name"),
        typed("later"),
        typed("via") + typed("HEX"),
        keywords.get("TACTIC") or "".join(tactic),
        number,
        tuple(keywords.items()),
    )
