"""A platoon's losses are counted in troopers, so a force that kills some is not idle."""

from dataclasses import replace

from sds.battle.state import Phase, Rules, Turn
from sds.battle.unit import Allegiance
from sds.planner.decide import decide
from sds.planner.weights import Weights
from sds.tactics.forecast import fire_on
from sds.tactics.memory import Memory
from tests.planner.builders import AC20, battle, gunner, mek, plain, platoon

TROOPS = replace(platoon(9, 5, 7), allegiance=Allegiance.ENEMY)


def test_a_volley_that_should_kill_a_trooper_counts_as_fighting():
    shooter = mek(1, 5, 5, guns=(AC20,))
    state = battle(plain(), shooter, TROOPS, round=4)
    decision = decide(Turn(Phase.FIRING, state, (gunner(state, shooter),)), Weights.load())
    assert decision.activation.choices[0].targets == (TROOPS.id,)
    assert Memory.load(decision.memory).fought == {shooter.force: 4}


def test_a_forecast_kills_no_more_troopers_than_there_are():
    lance = [mek(number, number, 5, guns=(AC20,) * 4) for number in range(4, 8)]
    assert fire_on(lance, [TROOPS], Rules()) == TROOPS.locations[0].structure
