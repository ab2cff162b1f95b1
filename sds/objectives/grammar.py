"""The words in which a person gives an objective. Names are left for `reading` to look up."""

import re
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from sds.battle.naming import words_of
from sds.battle.objective import Aim
from sds.errors import SdsError

if TYPE_CHECKING:
    from lark import Lark, Token, Tree

EXAMPLES = (
    '"get 2 of Convoy off the north edge by round 12", "hold 0815", "kill the Atlas" or '
    '"survive until round 8"'
)
_MOST_WORDS = 60
_LAST_ROUND = 999

_GRAMMAR = r"""
start: _lead? aim ("and" aim)*
_lead: "our"? ("objective" | "mission") ("is" "to")? | ("we" | "i") _must | yours
yours: "your" ("objective" | "mission") ("is" "to")? | "you" _must
_must: "must" | ("have" | "need" | "want") "to"

aim: _destroy units _clock                                         -> destroy
   | ("rout" | "cripple" | "drive" "off") units _clock             -> rout
   | (_protect units | "keep" units "alive") _clock                -> preserve
   | _survive ("with" units)? _clock                               -> survive
   | "keep" units "on" "the" ("field" | "map" | "board") _clock    -> survive
   | (_bring units | _leave) _off? edge ("with" units)? _clock     -> reach
   | (_bring units ("off" | "out" | "across") | _leave) _clock     -> reach
   | _stop units ("from"? _leaving (_off? edge)?)? _clock          -> stop
   | "keep" units "from" _leaving (_off? edge)? _clock             -> stop
   | (_bring units ("to" | "into") | "reach") places _clock        -> enter
   | ("hold" | "defend") places points? _clock                     -> hold
   | ("take" | "capture" | "seize" | "control") places _clock      -> take

_destroy: "kill" | "destroy" | "assassinate" | "eliminate" | ("take" | "wipe") "out"
_protect: "protect" | "preserve" | "guard" | "save" | "defend"
_survive: "survive" | "last" | "hold" "out" | "stay" "alive"
_bring: "get" | "escort" | "bring" | "evacuate" | "extract" | "withdraw" | "exit"
_leave: "escape" | "exit" | "leave" | "withdraw" | "reach" | "get" | "break" ("through" | "out")
_off: ("off" | "out" | "across") ("the" ("map" | "board"))? ("by" | "via" | "to")? | "to" | "by"
    | "via" | "through"
_stop: "stop" | "prevent" | "block"
_leaving: "leaving" | "escaping" | "exiting" | "reaching" | "crossing" | "getting"

!units: _name (_name | "and" | "of" | NUMBER | HEX | WAY)*
      | NUMBER (_name | "and" | "of" | NUMBER | WAY)*
!_name: WORD | "the" | "our" | "your" | "their" | "my" | "any" | "its"
edge: ("the" | "our" | "my" | "your" | "their" | "its")? WAY ("map" | "board")? ("edge" | "side")?
    | ("any" | "the") ("edge" | "map" | "board")
places: ("the"? ("hex" | "hexes"))? HEX ("and"? HEX)* radius?
radius: ("within" | "radius") NUMBER ("hex" | "hexes")?
points: "for" NUMBER ("point" | "points")

_clock: start_round? last_round? | last_round "but"? start_round
last_round: ("by" | "until" | "till" | "through" | "to") _round -> by
          | "before" _round                                     -> before
          | ("in" | "within" | "for")? NUMBER _rounds           -> within
start_round: ("from" | "not" ("before" | "until")) _round "on"? -> since
           | "after" _round                                     -> after
_round: ("the" "end" "of")? ("round" | "turn") NUMBER
_rounds: "rounds" | "turns" | "round" | "turn"

HEX.3: /(\d{4}|\d{6})(?!\S)/
NUMBER.2: /\d{1,3}(?!\S)/
WAY.2: /((north|south|east|west)(ern)?|far|opposite|other|home|own)(?!\S)/
WORD: /"[^"]+"|[^\s"]+/
%ignore " "
"""
_NUMBERS = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
_POLITE = ("please",)


class ObjectiveError(SdsError):
    """Why some words are not an objective, for the person who wrote them."""


@dataclass(frozen=True, slots=True)
class Phrase:
    """One objective, with its names still in words."""

    kind: Aim
    yours: bool = False
    """Whether it is given to the listener, and is not the speaker's own."""
    units: tuple[str, ...] = ()
    way: str = ""
    hexes: tuple[str, ...] = ()
    radius: int | None = None
    points: int = 0
    round: int = 0
    rounds_from_now: int = 0
    from_round: int = 0


def parse(text: str) -> tuple[Phrase, ...]:
    """Raises `ObjectiveError`, which quotes the words that were not understood."""
    from lark import Tree, UnexpectedInput

    words = [word for word in words_of(text) if word not in _POLITE]
    if len(words) > _MOST_WORDS:
        raise ObjectiveError(f"An objective has at most {_MOST_WORDS} words.")
    line = " ".join(str(_NUMBERS.index(w) + 1) if w in _NUMBERS else w for w in words)
    line = re.sub(r"(?<=\d) (%|percent|per cent)(?!\S)", "%", line)
    try:
        tree = _parser().parse(line)
    except UnexpectedInput as error:
        rest = line[error.pos_in_stream :] if (error.pos_in_stream or 0) >= 0 else ""
        fault = f"I did not understand '{rest[:60]}'" if rest else f"'{line[:60]}' is unfinished"
        raise ObjectiveError(f"{fault}. An objective reads like {EXAMPLES}.") from None
    aims = [node for node in tree.children if isinstance(node, Tree)]
    yours = aims[0].data == "yours"
    return tuple(_phrase(aim, yours) for aim in aims[yours:])


@cache
def _parser() -> "Lark":
    from lark import Lark

    return Lark(_GRAMMAR, lexer="basic")


def _phrase(aim: "Tree[Token]", yours: bool) -> Phrase:
    phrase = Phrase(Aim(aim.data), yours)
    for node in aim.iter_subtrees():
        words = tuple(str(token) for token in node.children if isinstance(token, str))
        match node.data:
            case "units":
                phrase = replace(phrase, units=words)
            case "edge":
                phrase = replace(phrase, way="".join(words))
            case "places":
                phrase = replace(phrase, hexes=words)
            case "radius":
                phrase = replace(phrase, radius=int(words[0]))
            case "points":
                phrase = replace(phrase, points=int(words[0]))
            case "by" | "before":
                phrase = replace(phrase, round=_round(int(words[0]) - (node.data == "before")))
            case "within":
                phrase = replace(phrase, rounds_from_now=_round(int(words[0])))
            case "since" | "after":
                phrase = replace(phrase, from_round=_round(int(words[0]) + (node.data == "after")))
    if phrase.from_round and phrase.kind is not Aim.REACH:
        raise ObjectiveError("Only leaving by an edge can be put off until a round.")
    if 0 < phrase.round < phrase.from_round:
        raise ObjectiveError(f"Round {phrase.round} comes before round {phrase.from_round}.")
    return phrase


def _round(number: int) -> int:
    if not 0 < number <= _LAST_ROUND:
        raise ObjectiveError(f"Rounds run from 1 to {_LAST_ROUND}.")
    return number
