"""The one list of the terms that a move is scored by. A decorator puts a function on it."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import getdoc
from typing import Generic, TypeVar

from sds.battle.jit import Array
from sds.planner.moving.candidates import Candidates, Exchange

_Context = TypeVar("_Context")


@dataclass(frozen=True, slots=True)
class Term(Generic[_Context]):
    """A part of a move's score. Its name is its function's, and its weight's."""

    name: str
    phrase: str
    """What a move that gains by it does better than another, such as "has better cover"."""
    description: str
    """The function's docstring."""
    score: Callable[[_Context], Array | None]
    """Scores every pose at once, or returns None where the term does not apply."""
    by_tactic: bool
    """Whether it counts only under a tactic that gives it a factor."""
    attacks: bool
    """Whether it scores the unit's own shots or kicks, which a charge would give up."""


POSITION_TERMS: dict[str, Term[Candidates]] = {}
EXCHANGE_TERMS: dict[str, Term[Exchange]] = {}

_Score = Callable[[_Context], Array | None]


def _register(
    terms: dict[str, Term[_Context]], phrase: str, by_tactic: bool, attacks: bool = False
) -> Callable[[_Score[_Context]], _Score[_Context]]:
    def register(score: _Score[_Context]) -> _Score[_Context]:
        name, description = score.__name__, " ".join((getdoc(score) or "").split())
        if not description or name in POSITION_TERMS or name in EXCHANGE_TERMS:
            raise ValueError(f"the term {name} needs a docstring and a name of its own")
        terms[name] = Term(name, phrase, description, score, by_tactic, attacks)
        return score

    return register


def position_term(
    phrase: str, *, by_tactic: bool = False
) -> Callable[[_Score[Candidates]], _Score[Candidates]]:
    """Register a term for where a move ends. It scores in usual rounds of one unit's fire, so
    that one weight suits any size of Mek."""
    return _register(POSITION_TERMS, phrase, by_tactic)


def exchange_term(
    phrase: str, *, by_tactic: bool = False, attacks: bool = False
) -> Callable[[_Score[Exchange]], _Score[Exchange]]:
    """Register a term for this round's fighting. It scores in Meks."""
    return _register(EXCHANGE_TERMS, phrase, by_tactic, attacks)
