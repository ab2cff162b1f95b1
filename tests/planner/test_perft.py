"""SDS's moves against MegaMek's, on the sample that `python -m tools.perft --keep` wrote."""

from collections import Counter

from tools.perft import read_sample


def test_every_move_is_legal_and_none_is_missed():
    verdicts = sum((count.verdicts() for count in read_sample()), Counter())
    assert verdicts["same"] > 2000
    assert (verdicts["illegal"], verdicts["missed"]) == (0, 0)
