"""The terms that a move is scored by. Every decorated function in this package's files is one."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar

from sds.battle.jit import Array
from sds.planner.moving.candidates import Candidates, Exchange
from sds.planner.terms.registry import EXCHANGE_TERMS, POSITION_TERMS, Term
from sds.planner.weights import Weights

for _file in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_file.name}")

__all__ = ["EXCHANGE_TERMS", "POSITION_TERMS", "TERMS", "exchange_terms", "position_terms", "under"]

TERMS: Mapping[str, Term[Any]] = {**EXCHANGE_TERMS, **POSITION_TERMS}

_Context = TypeVar("_Context")


@lru_cache(maxsize=256)
def under(weights: Weights, tactic: str) -> Weights:
    """The weights as a tactic plays them."""
    unused = {name: 0.0 for name, term in TERMS.items() if term.by_tactic}
    factors = {**unused, **weights.factors(tactic)}
    return weights.changed({name: weights[name] * factor for name, factor in factors.items()})


def position_terms(candidates: Candidates) -> dict[str, Array]:
    """Each position term that applies, weighted and in Meks."""
    return _weighted(POSITION_TERMS, candidates, candidates.weights, candidates.stake)


def exchange_terms(exchange: Exchange) -> dict[str, Array]:
    """Each exchange term that applies, weighted and in Meks."""
    return _weighted(EXCHANGE_TERMS, exchange, exchange.candidates.weights, 1.0)


def _weighted(
    terms: Mapping[str, Term[_Context]], context: _Context, weights: Weights, scale: float
) -> dict[str, Array]:
    scores = ((name, term.score(context)) for name, term in terms.items() if weights[name])
    return {name: score * (weights[name] * scale) for name, score in scores if score is not None}
