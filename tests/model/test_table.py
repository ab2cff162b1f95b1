"""The scripted dice hold a test to every roll."""

import pytest

from tests.model.table import Table


@pytest.mark.parametrize(
    ("dice", "words"),
    [("", "A roll is missing"), ("7, 7", "left over"), ("d6", "The next roll is")],
)
def test_a_roll_that_is_missing_left_over_or_of_the_wrong_kind_fails(dice, words):
    with pytest.raises(AssertionError, match=words):
        Table().hit(1, "CT", 27, dice)
