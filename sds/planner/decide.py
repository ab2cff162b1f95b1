"""The planner's one entry: a turn in, a decision out."""

from dataclasses import replace
from functools import partial

from sds.battle.board import Board, Ground
from sds.battle.hexes import Hex
from sds.battle.hit_tables import MEK_PARTS
from sds.battle.orders import FireOrder, Shot
from sds.battle.state import Actor, Battle, Phase, Settings, ShotOption, Turn
from sds.battle.unit import Allegiance, Heat, Load, Location, Mobility, Stance, Unit, Weapon
from sds.battle.words import Part
from sds.errors import SdsError
from sds.formations.tactic import Tactic
from sds.objectives.intake import catch_up
from sds.objectives.judge import Moment, judge
from sds.planner.attacking.fire import plan_fire
from sds.planner.attacking.strikes import plan_strike
from sds.planner.briefing import Briefing
from sds.planner.decision import Decision
from sds.planner.moving.ambush import lurkers
from sds.planner.moving.deployment import plan_deployment
from sds.planner.moving.movement import Noise, plan_move
from sds.planner.moving.refusals import learn_refusals
from sds.planner.moving.routes import PATHFINDER
from sds.planner.weights import Weights
from sds.tactics import fire_missions, morale, news, search
from sds.tactics.command import Command
from sds.tactics.memory import Memory

_PLANNERS = {
    Phase.DEPLOYMENT: plan_deployment,
    Phase.TARGETING: plan_fire,
    Phase.FIRING: plan_fire,
    Phase.PHYSICAL: plan_strike,
}


def decide(turn: Turn, weights: Weights, noise: Noise | None = None) -> Decision:
    """Decide a turn. The same turn and weights always give the same decision."""
    memory = Memory.load(turn.memory)
    settled = set(memory.objectives.settled)
    heard = catch_up(turn.battle, memory.objectives)
    moment = Moment.ROUND_END if turn.phase is Phase.REVIEW else Moment.DURING
    judge(turn.battle, memory.objectives, moment)
    command = Command(turn.battle, turn.settings, memory)
    search.observe(turn.battle, memory)
    learn_refusals(turn, memory)
    moving = turn.phase is Phase.MOVEMENT
    briefing, activation = Briefing(turn, command, weights), None
    notices = command.review(briefing.cut_off) if moving else []
    if turn.phase in (Phase.MOVEMENT, Phase.REVIEW):
        notices += [*morale.review(command), *news.gather(command, PATHFINDER)]
    notices += news.of_objectives(command, settled)
    planner = partial(plan_move, noise=noise) if moving else _PLANNERS.get(turn.phase)
    if planner:
        if not turn.actors:
            raise SdsError(f"a {turn.phase} request needs at least one actor")
        activation = planner(briefing)
        if isinstance(activation.order, FireOrder):
            notices += fire_missions.follow_up(command, turn, activation.unit, activation.order)
    return Decision(
        activation,
        command.statuses(),
        memory.dump(),
        (*heard, *notices),
        command.ordered_buildings(),
        lurkers(briefing) if turn.phase is Phase.REVIEW else (),
        command.shelled_hexes(),
        morale.concedes(command),
        news.verdict(command),
    )


def warm_up() -> None:
    """Load the compiled kernels, compiling them if this is their first use, by playing a duel."""
    laser = Weapon(
        0, "laser", Part.CENTER_TORSO, loads=(Load("laser", (3, 6, 9), (5, 5, 5), heat=3),)
    )
    own = Unit(
        1,
        "ours",
        Allegiance.OWN,
        force="lance",
        tons=50,
        stance=Stance(Hex(1, 0), 3, 3),
        mobility=Mobility(walk=2, run=3, cool_walk=2),
        heat=Heat(),
        locations=tuple(Location(name, armor=9, structure=3) for name in MEK_PARTS),
        weapons=(laser,),
    )
    enemy = replace(own, id=2, allegiance=Allegiance.ENEMY, stance=Stance(Hex(1, 5), 0, 0))
    waiting = replace(
        own, id=3, force="", allegiance=Allegiance.ALLY, stance=Stance(Hex(0, 0), 3, 3)
    )
    battle = Battle(1, Board(3, 6, (Ground(),), (0,) * 18), (own, enemy, waiting))
    actor = Actor(1, (Hex(2, 0),), (ShotOption(Shot(0, 0, 2), 6, (3,)),))
    choosing_ground = Settings(tactic=Tactic.ENTRENCH)  # which traces lines of sight from Python
    for phase in (Phase.DEPLOYMENT, Phase.MOVEMENT, Phase.FIRING):
        decide(Turn(phase, battle, (actor,), settings=choosing_ground), Weights.load())
