"""Measures each opening tactic's signature against the same lances on `engage`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from statistics import fmean

from scipy import stats

from sds.arena.match import Match
from sds.arena.results import Results
from sds.arena.rounds import Round, rounds_of
from sds.battle import gunnery
from sds.battle.dice import odds
from sds.battle.unit import Unit
from sds.errors import SdsError
from sds.formations.tactic import Tactic

OPENING_ROUNDS = 6
_CONTACT = 3

_Measure = Callable[[Sequence[Round]], float | None]


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None


def _own(rounds: Sequence[Round]) -> Iterator[tuple[Round, Unit]]:
    return ((r, unit) for r in rounds for unit in r.battle.own if unit.on_board and unit.force)


def _contact(rounds: Sequence[Round]) -> float | None:
    """A unit that is never that near in the opening counts as arriving in the round after it."""
    arrived: dict[int, int] = {}
    for r, unit in _own(rounds):
        near = any(unit.at.hex.distance(enemy.at.hex) <= _CONTACT for enemy in r.enemies)
        when = r.battle.round if near else OPENING_ROUNDS + 1
        arrived[unit.id] = min(arrived.get(unit.id, when), when)
    return _mean([*arrived.values()])


def _strikes(rounds: Sequence[Round]) -> float:
    return sum(len(r.strikers) for r in rounds)


def _flank_share(rounds: Sequence[Round]) -> float | None:
    hits = [
        (odds(shot.to_hit), gunnery.side_facing(shot.attacker, shot.target) != gunnery.FRONT)
        for r in rounds
        for shot in r.shots
    ]
    total = sum(chance for chance, _ in hits)
    return 100 * sum(chance for chance, flanks in hits if flanks) / total if total else None


def _evasion(rounds: Sequence[Round]) -> float | None:
    return _mean([unit.moved.target_modifier for _, unit in _own(rounds) if unit.moved])


def _guns_bearing(rounds: Sequence[Round]) -> float | None:
    return _mean([sum(_guns_on(r, unit, e) for e in r.enemies) for r, unit in _own(rounds)])


def _guns_on(r: Round, unit: Unit, enemy: Unit) -> int:
    """How many of an enemy's weapons have a shot at a unit that can hit."""
    aims = [enemy.at.facing + turn for turn in gunnery.twists(enemy.traits, enemy.kind)]
    return sum(
        any(gunnery.bears(enemy, weapon, unit, aim) for aim in aims)
        and gunnery.to_hit(r.battle, enemy, weapon.loads[0], unit) <= 12
        for weapon in enemy.weapons
        if weapon.loads
    )


def _range(rounds: Sequence[Round]) -> float | None:
    return _mean([s.attacker.at.hex.distance(s.target.at.hex) for r in rounds for s in r.shots])


def _indirect(rounds: Sequence[Round]) -> float:
    return sum(shot.indirect for r in rounds for shot in r.shots)


def _cover(rounds: Sequence[Round]) -> float | None:
    return _mean([100.0 * _covered(r, unit) for r, unit in _own(rounds)])


def _covered(r: Round, unit: Unit) -> bool:
    """In woods, or behind a rise of one level."""
    board, ahead = r.battle.board, unit.at.hex.step(unit.at.facing)
    here = board[unit.at.hex]
    return bool(here.find("woods")) or (ahead in board and board[ahead].level == here.level + 1)


def _hexes_moved(rounds: Sequence[Round]) -> float | None:
    return _mean([unit.moved.hexes for _, unit in _own(rounds) if unit.moved])


MEASURES: dict[Tactic, dict[str, _Measure]] = {
    Tactic.ADVANCE: {"round it is within three hexes": _contact, "physical attacks": _strikes},
    Tactic.FLANK: {"% of hits on side or rear": _flank_share},
    Tactic.HARASS: {"movement modifier": _evasion, "enemy guns bearing": _guns_bearing},
    Tactic.BOMBARD: {"range of its shots": _range, "indirect shots": _indirect},
    Tactic.ENTRENCH: {"% of rounds in cover": _cover, "hexes moved a round": _hexes_moved},
}


@dataclass(frozen=True)
class Signature:
    """One measure over pairs of games, with the 95% interval of its difference."""

    tactic: Tactic
    measure: str
    games: int
    value: float
    baseline: float
    low: float
    high: float

    def __str__(self) -> str:
        return (
            f"{self.value:.2f} against {self.baseline:.2f}; difference {self.low:+.2f} to "
            f"{self.high:+.2f} in {self.games} games"
        )


def require_comparable(match: Match, baseline: Results) -> None:
    if replace(baseline.match(), bot=match.bot, rounds=match.rounds, audit=match.audit) != match:
        raise SdsError(
            f"{baseline.folder} is no baseline for this match: the two may differ "
            "only in --bot, --rounds and --audit."
        )


def signatures(results: Results, baseline: Results) -> list[Signature]:
    """Compare the first rounds of the games that both matches have played."""
    require_comparable(results.match(), baseline)
    shared = {game.number for game in baseline.games()}
    games = [game for game in results.games() if game.number in shared]
    found = []
    for tactic, measures in MEASURES.items():
        pairs: dict[str, list[tuple[float, float]]] = {name: [] for name in measures}
        for game in (game for game in games if game.opening == tactic):
            files = results.recording(game.number), baseline.recording(game.number)
            if not all(file.exists() for file in files):
                continue
            ours, theirs = ([*islice(rounds_of(file), OPENING_ROUNDS)] for file in files)
            for name, measure in measures.items():
                value, usual = measure(ours), measure(theirs)
                if value is not None and usual is not None:
                    pairs[name].append((value, usual))
        found += [_signature(tactic, name, of) for name, of in pairs.items() if len(of) > 1]
    return found


def _signature(tactic: Tactic, name: str, pairs: Sequence[tuple[float, float]]) -> Signature:
    differences = [value - usual for value, usual in pairs]
    half = float(stats.t.ppf(0.975, len(pairs) - 1) * stats.sem(differences))
    value, usual = (fmean(column) for column in zip(*pairs, strict=True))
    mean = value - usual
    return Signature(tactic, name, len(pairs), value, usual, mean - half, mean + half)
