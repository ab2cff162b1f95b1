"""SDS's moves against MegaMek's, on the answers that `python -m tools.perft --keep` wrote."""

from collections import Counter

import pytest

from tools.perft.counts import read_counts
from tools.perft.states import STATES


@pytest.fixture(scope="module")
def counts():
    return read_counts()


def test_every_move_is_legal_and_none_is_missed(counts):
    faults, total = [], Counter()
    for count in counts:
        verdicts = count.verdicts()
        total.update({name: len(ends) for name, ends in verdicts.items()})
        faults += [
            f"{count}: {fault}, {verdicts[fault][0]}"
            for fault in ("illegal", "missed")
            if fault in verdicts
        ]
    assert faults == []
    assert total["same"] > 0.9 * total.total()


def test_the_answers_cover_every_state_and_many_classes(counts):
    assert {count.state for count in counts} == {state.name for state in STATES}
    assert len({count.unit_class for count in counts}) > 150
