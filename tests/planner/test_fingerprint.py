"""The fingerprint pins how SDS plays. `python -m tools.fingerprint` refreshes it."""

from functools import cache

import pytest

from sds.battle.state import Phase
from sds.planner.decide import decide
from sds.planner.terms import TERMS
from sds.planner.weights import Parameter, Weights, factor_name
from sds.tactics.plays import PLAYBOOK
from tools.fingerprint import FILE, describe, text_of
from tools.fingerprint.positions import positions


@cache
def decided():
    return {name: decide(turn, Weights.load()) for name, turn in positions().items()}


def changes(weights, names):
    for name in names:
        if describe(name, decide(positions()[name], weights)) != describe(name, decided()[name]):
            yield name


def test_the_decisions_are_those_of_the_fingerprint():
    lines = [describe(name, decision) for name, decision in decided().items()]
    assert text_of(lines).splitlines() == FILE.read_text("utf-8").splitlines()


def test_the_positions_cover_every_tactic_and_phase():
    activations = [decision.activation for decision in decided().values() if decision.activation]
    assert {activation.tactic for activation in activations} == set(PLAYBOOK)
    assert {turn.phase for turn in positions().values()} == set(Phase)


def test_the_shipped_file_has_a_weight_for_every_term_and_parameter_and_no_other():
    factors = {
        factor_name(tactic, name) for tactic in PLAYBOOK for name in PLAYBOOK[tactic].weights
    }
    assert set(Weights.load()) - factors == {*TERMS, *Parameter}


@pytest.mark.parametrize("weight", Weights.load())
def test_zeroing_any_weight_changes_a_decision(weight):
    def share(name):
        activation = decided()[name].activation
        return abs(dict(activation.choices[0].terms).get(weight, 0)) if activation else 0

    likeliest_first = sorted(positions(), key=share, reverse=True)
    assert any(changes(Weights.load().changed({weight: 0.0}), likeliest_first))


def test_rounding_errors_change_no_decision():
    """Another processor errs in the last digit of a sum, which is far less than this."""
    shipped = Weights.load()
    nudged = {
        name: shipped[name] * (1 + (-1) ** number * 1e-9) for number, name in enumerate(shipped)
    }
    assert list(changes(Weights(nudged), positions())) == []
