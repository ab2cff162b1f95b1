import math
import random

import pytest

from sds.battle.hexes import Hex
from sds.battle.orders import Building, DeployOrder, FireOrder, MoveOrder, Shot, Strike, StrikeOrder
from sds.battle.state import FULL_STRENGTH, Phase
from sds.formations.tactic import Tactic
from sds.planner.decision import Activation, Choice, Decision
from sds.tactics.memory import Contact, Memory
from sds.wire import limits
from sds.wire.answers import PLAYS, encode_decision
from sds.wire.boards import BoardCache, BoardNeededError
from sds.wire.checks import MalformedError
from sds.wire.requests import decode_turn
from sds.wire.v1 import battle_pb2 as battle
from sds.wire.v1 import bot_pb2 as bot
from tests.wire import samples


def test_a_request_becomes_a_turn():
    turn = decode_turn(samples.duel(bot.PHASE_FIRING))
    own, enemy = turn.battle.units
    assert (turn.phase, turn.settings.level) == (Phase.FIRING, FULL_STRENGTH)
    assert (own.at.hex, own.at.facing, own.design.armor) == (Hex(3, 2), 3, 150)
    assert turn.battle.enemies == (enemy,)
    assert [load.rounds for weapon in own.weapons for load in weapon.loads] == [None, None, 12, 25]
    assert [option.shot for option in turn.actors[0].shots] == [Shot(n, 0, 2) for n in range(4)]


def test_every_sample_is_valid():
    dice = random.Random(1)
    assert {decode_turn(samples.random_request(dice)).phase for _ in range(200)} == set(Phase)


def test_what_has_not_changed_is_the_same_object():
    request, boards = samples.duel(), BoardCache()
    before = decode_turn(request, boards).battle
    request.battle.units[0].stance.facing = 1
    after = decode_turn(request, boards).battle
    assert after.board is before.board
    assert after.units[1] is before.units[1]
    assert after.units[0].at.facing == 1
    assert after.units[0].weapons is before.units[0].weapons
    assert after.units[0].locations is before.units[0].locations


def test_a_unit_checked_on_one_board_is_checked_again_on_a_smaller():
    request = samples.duel()
    decode_turn(request)
    request.battle.board.CopyFrom(samples.board(0, 4, 4))
    with pytest.raises(MalformedError, match=r"units\[1\].stance.hex: \(3, 5\) is off"):
        decode_turn(request)


def _assign(request, path, value):
    *parents, last = path.replace("[", ".").replace("]", "").split(".")
    for part in parents:
        request = request[int(part)] if part.isdigit() else getattr(request, part)
    if last.isdigit():
        request[int(last)] = value
    elif isinstance(value, list):
        request.ClearField(last)
        getattr(request, last).extend(value)
    else:
        setattr(request, last, value)


_FAR_CONTACT = Memory(contacts={2: Contact(50, 50, 1, 1)}).dump()
_LOAD = "battle.units[0].weapons[2].loads[0]"


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        ("phase", 0, None),
        ("phase", 99, None),
        ("actors", [], None),
        ("actors[0].unit", 2, None),
        ("actors[0].unit", 7, None),
        ("actors[0].shots[1].shot.load", 1, "actors[0].shots[1].shot"),
        ("actors[0].shots[1].shot.target.unit", 9, "actors[0].shots"),
        ("actors[0].shots[1].aims", [6], None),
        ("battle.board.width", 0, None),
        ("battle.board.width", limits.MAX_BOARD_SIDE + 1, None),
        ("battle.board.height", 8, "battle.board.hexes"),
        ("battle.board.hexes[5]", 10, None),
        ("battle.board.palette[1].level", 2**30, None),
        ("battle.units", [battle.Unit()] * (limits.MAX_UNITS + 1), None),
        ("battle.units[1].id", 1, "battle.units"),
        ("battle.units[1].allegiance", 0, None),
        ("battle.units[1].stance.hex.x", -1, "battle.units[1].stance.hex"),
        ("battle.units[1].stance.aim", 6, None),
        ("battle.units[1].tons", math.nan, None),
        ("battle.units[1].name", "x" * (limits.MAX_NAME_LENGTH + 1), None),
        ("battle.units[0].mobility.run", 2**32 - 1, None),
        ("battle.units[0].mobility.jump", 2, "battle.units[0].heat.jumping"),
        ("battle.units[0].weapons[1].id", 0, "battle.units[0].weapons"),
        (f"{_LOAD}.ranges", [1, 2], None),
        (f"{_LOAD}.damage", [1, 1, math.inf], None),
        ("settings.level", 6, None),
        ("settings.tactic", "charge", None),
        ("memory", "{", None),
        ("memory", _FAR_CONTACT, None),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_fault_names_its_field(path, value, named):
    request = samples.duel(bot.PHASE_FIRING)
    _assign(request, path, value)
    with pytest.raises(MalformedError) as raised:
        decode_turn(request)
    assert raised.value.field == (named or path)


def test_a_board_over_the_limit_is_refused_by_its_size_alone():
    request = samples.duel()
    request.battle.board.width = request.battle.board.height = 300
    with pytest.raises(MalformedError, match="90,000 hexes is over the limit of 65,536"):
        decode_turn(request)


def test_attacks_on_a_unit_that_has_gone_are_dropped():
    request = samples.duel(bot.PHASE_FIRING)
    request.declared.add(attacker=2, target=bot.Target(unit=1), shot=bot.Shot(weapon=1))
    assert decode_turn(request).declared[0].shot == Shot(1, 0, 1)
    request.battle.units[1].removal.cause = "destroyed"
    turn = decode_turn(request)
    assert (turn.declared, turn.actors[0].shots, turn.actors[0].spottable) == ((), (), ())


def test_the_board_cache_forgets_the_board_used_longest_ago():
    boards = BoardCache(capacity=2)
    first, second, third = (samples.board(seed) for seed in range(3))
    kept = boards.resolve(first)
    for board in (second, battle.Board(key=first.key), third):
        boards.resolve(board)
    assert boards.resolve(battle.Board(key=first.key)) is kept
    with pytest.raises(BoardNeededError):
        boards.resolve(battle.Board(key=second.key))


def test_a_key_used_for_two_boards_names_neither():
    boards = BoardCache()
    first, second = samples.board(1), samples.board(2)
    second.key = first.key
    for board in (first, second, first):
        assert boards.resolve(board).hexes == tuple(board.hexes)
    with pytest.raises(BoardNeededError):
        boards.resolve(battle.Board(key=first.key))


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        (DeployOrder(Hex(0, 0), 0), {"deploy": {"hex": {}}}),
        (MoveOrder(), {"move": {}}),
        (MoveOrder((), Hex(0, 0), 2, True), {"move": {"destination": {}, "facing": 2, "jump": 1}}),
        (FireOrder(), {"fire": {}}),
        (
            FireOrder(0, (Shot(1, 0, 0), Shot(2, 1, Hex(0, 0)), Shot(3, 0, Building(Hex(1, 2))))),
            {
                "fire": {
                    "aim": 0,
                    "shots": [
                        {"weapon": 1, "target": {"unit": 0}},
                        {"weapon": 2, "load": 1, "target": {"hex": {}}},
                        {"weapon": 3, "target": {"building": {"x": 1, "y": 2}}},
                    ],
                }
            },
        ),
        (StrikeOrder(), {"strike": {}}),
        (
            StrikeOrder((Strike("club", 2, 0, 0, "", 7),)),
            {"strike": {"strikes": [{"kind": "club", "target": 2, "club": 7}]}},
        ),
    ],
)
def test_an_order_is_on_the_wire_even_when_all_its_numbers_are_zero(order, expected):
    response = encode_decision(Decision(Activation(1, order, Tactic.FLANK), (), "m"))
    assert response == bot.ActivateResponse(
        unit=1, tactic="flank", memory="m", plays=PLAYS, **expected
    )


def test_reasons_carry_their_terms_and_heat_map():
    choice = Choice("run", (("fire", 0.5), ("risk", -0.125)), (Hex(0, 0), Hex(0, 1)), 3)
    activation = Activation(1, MoveOrder(), Tactic.ENGAGE, (choice,), ((Hex(0, 1), 0.375),))
    reasons = encode_decision(Decision(activation, (), "")).reasons
    assert reasons.choices[0].score == 0.375
    assert [(term.name, term.value) for term in reasons.choices[0].terms] == list(choice.terms)
    assert [(cell.hex.y, cell.score) for cell in reasons.hexes] == [(1, 0.375)]
