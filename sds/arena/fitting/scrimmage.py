"""A short game in the model, scored with the luck of its dice taken out.

A whole game says only who won, and mostly who rolled well. Here every turn that rolls dice is also
played with other dice. How far the chance of winning ends above the mean of those is luck, and is
taken off the score. That leaves the expected score as it was, with far less noise.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

from sds.arena.engines.players import Answer, ModelPlayer
from sds.arena.matches.contenders import Contender
from sds.arena.matches.fixtures import Fixture, fixture
from sds.arena.matches.match import Engine, Match
from sds.arena.matches.materials import Materials, survey
from sds.arena.matches.results import Results
from sds.battle.state import Phase
from sds.errors import SdsError
from sds.formations.tactic import Tactic
from sds.model.chance import chance_of, sides_of
from sds.model.game import Game, Ordering
from sds.planner.weights import Weights
from sds.rules.dice import new_dice
from sds.rules.turns import roll_initiative

LAST_ROUND = 12
DECIDED = 0.9
"""The game is stopped when either side's chance is this high."""
_REPLAYS = {Phase.TARGETING: 3, Phase.MOVEMENT: 3, Phase.FIRING: 20, Phase.PHYSICAL: 10}


@dataclass(frozen=True)
class Entrant:
    """A contender, with the weights that it is to play by if they are not its own."""

    contender: Contender
    weights: Weights | None = None


@dataclass(frozen=True)
class TrainingGround:
    """What both games of a pair share."""

    fixture: Fixture
    materials: Materials
    seed: str


def nth_ground(grounds: Sequence[TrainingGround], number: int) -> TrainingGround:
    """The grounds are taken in turn, and come round again with other dice."""
    ground = grounds[number % len(grounds)]
    return replace(ground, seed=f"{ground.seed} {number}")


def grounds_for(
    tactic: str,
    count: int,
    seed: int,
    megamek: Path | None,
    designs: Path | None,
    duel: bool = False,
) -> list[TrainingGround]:
    """Grounds of the fitting pool, with lances that open on a tactic; for `engage`, any lances.

    With `designs`, they are those of that earlier match, and MegaMek is not needed.
    """
    opening = "" if tactic == Tactic.ENGAGE else tactic
    match = Match("sds", "sds", "fit", seed, opening=opening, engine=Engine.MODEL, evening=not duel)
    numbers = list(range(0, 2 * count, 2))
    if designs:
        earlier = Results(designs)
        match, numbers = earlier.match(), [game.number for game in earlier.games()]
        require_fitting_pool(earlier)
    playable = survey(match, numbers, megamek, designs).playable
    if not playable:
        raise SdsError(f"{designs} holds no games yet.")
    return [
        TrainingGround(fixture(match, n), found, f"tune {seed}") for n, found in playable.items()
    ]


def require_fitting_pool(results: Results) -> None:
    if results.match().pool == "test":
        raise SdsError(
            f"{results.folder} was played on the test pool, which is kept for measuring. "
            "Play games to fit from with `sds arena --pool fit`."
        )


def head_to_head(ground: TrainingGround, first: Entrant, second: Entrant) -> float:
    """The first entrant's score over two games, with the seats swapped."""
    return (scrimmage(ground, first, second) + 1 - scrimmage(ground, second, first)) / 2


def against_a_third(
    ground: TrainingGround, first: Entrant, second: Entrant, third: Entrant
) -> float:
    """The first entrant's score against the third, averaged with what the second fails to score."""
    return (scrimmage(ground, first, third) + 1 - scrimmage(ground, second, third)) / 2


def scrimmage(ground: TrainingGround, *entrants: Entrant) -> float:
    """The first entrant's score. With luck taken out, it may lie a little outside 0 to 1."""
    players = [ModelPlayer(e.contender, side, False, e.weights) for side, e in enumerate(entrants)]
    *_, last = fair_chances(opened(ground), players, ground.seed)
    return last


def opened(ground: TrainingGround) -> Game:
    board, armies = ground.materials.laid_out(ground.fixture)
    return Game.start(board, armies, ground.seed, ordering=_initiative_from(ground.seed))


def fair_chances(
    game: Game, players: Sequence[ModelPlayer], seed: str, last_round: int = LAST_ROUND
) -> Iterator[float]:
    """Play a game on. As each round begins, and at the end, yield the first side's chance of
    winning less its luck so far. `seed` is for the dice by which luck is measured."""
    luck, number = 0.0, 0
    while not game.over:
        if game.round > number:
            number, chance = game.round, _chance(game)
            if number > last_round or abs(chance - 0.5) > DECIDED - 0.5:
                break
            yield chance - luck
        before = game.copy()
        answer = players[game.side].take_turn(game)
        if answer and game.rolled > before.rolled:
            luck += _luck(before, answer, game, seed)
    yield _chance(game) - luck


def _luck(before: Game, answer: Answer, after: Game, seed: str) -> float:
    attacked = before.position.state.table.declarer_count or len(after.events) > len(before.events)
    if answer.order is None or not (attacked or before.phase is Phase.MOVEMENT):
        return 0.0
    chances = []
    for replay in range(_REPLAYS[before.phase]):
        twin = before.copy(f"{seed} {before.rolled} {replay}")
        twin.play(answer.unit, answer.order)
        chances.append(_chance(twin))
    return _chance(after) - fmean(chances)


def _chance(game: Game) -> float:
    return chance_of(*sides_of(game.battle(0)))


def _initiative_from(seed: str) -> Ordering:
    """Each seat wins the initiative in the same rounds of both games, however else they differ."""

    def usual_turns(game: Game) -> None:
        dice = new_dice(f"{seed} initiative {game.round}")
        game.position.state.table.first_side = roll_initiative(dice)

    return usual_turns
