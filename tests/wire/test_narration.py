import pytest

from sds.wire.narration import describe
from sds.wire.v1 import bot_pb2 as bot
from tests.wire import samples

_AT_ENEMY = {"unit": 2}
_PUNCHES = [{"kind": kind, "target": 2} for kind in ("punch_left", "punch_right")]


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ({"deploy": {"hex": {"x": 9}, "facing": 3}}, "deploys in 1001, facing S"),
        ({"move": {}}, "stays in 0403"),
        ({"move": {"steps": ["forward", "left", "forward"]}}, "moves to 0505, facing SE"),
        ({"move": {"steps": ["backward"]}}, "backs to 0402, facing S"),
        ({"move": {"steps": ["stand", "right"]}}, "stands up and turns to face SW"),
        ({"move": {"destination": {"x": 1, "y": 1}, "jump": True}}, "jumps to 0202, facing N"),
        ({"move": {"steps": ["flee"]}}, "leaves the field"),
        ({"fire": {}}, "holds its fire"),
        (
            {"fire": {"shots": [{"weapon": n, "target": _AT_ENEMY} for n in (0, 0, 1)]}},
            "fires 2 x Medium Laser, PPC at Trainer TR-2",
        ),
        (
            {"strike": {"strikes": _PUNCHES}},
            "punches Trainer TR-2 twice",
        ),
    ],
)
def test_an_order_in_words(order, words):
    response = bot.ActivateResponse(unit=1, **order)
    activation = bot.Activation(request=samples.duel(), response=response)
    assert describe(activation) == f"Trainer TR-1 {words}"


def test_a_fallback_gives_its_cause_and_not_the_unplayed_order():
    response = bot.ActivateResponse(unit=1, move={"steps": ["forward"]})
    activation = bot.Activation(request=samples.duel(), response=response, fallback="illegal")
    assert describe(activation) == "Princess plays Trainer TR-1: the service's answer was not legal"
