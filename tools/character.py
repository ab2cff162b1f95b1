"""Plays each preset against the default in the model, on the same forces and maps."""

import argparse
from statistics import fmean, stdev

from sds.arena.engines.model_game import play_out, start_game
from sds.arena.engines.players import ModelPlayer
from sds.arena.matches.match import Engine, Match
from sds.arena.matches.materials import Materials, survey
from sds.rules.state import SIDES
from sds.tactics.play import gap

_CONTACT = 3  # hexes
_MEASURES = ("range", "round of contact", "% lost", "% destroyed", "% won")


def measure(match: Match, number: int, materials: Materials) -> tuple[float, ...]:
    """The first side's figures in one game. With no contact, its round is the game's last."""
    game = start_game(match, number, materials)
    before = [game.remains(side).battle_value for side in SIDES]
    players = [ModelPlayer(match.contenders[side], side, recorded=False) for side in SIDES]
    gaps = [
        (battle.round, gap([unit], battle.combatants))
        for battle in play_out(game, players)
        for unit in battle.friends
        if unit.fights and battle.combatants
    ]
    contact = next((number for number, hexes in gaps if hexes <= _CONTACT), game.round)
    lost = (100 - 100 * game.remains(side).battle_value / before[side] for side in SIDES)
    return fmean(hexes for _, hexes in gaps), contact, *lost, 100 * game.score(0)


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=24, help="for each preset")
    games = parser.parse_args().games
    playable = survey(Match(engine=Engine.MODEL), range(games), None, None).playable
    print(f"{len(playable)} games each; means with two standard errors.")
    for preset in ("berserk", "default", "cowardly"):
        match = Match(f"sds:preset={preset}", "sds", engine=Engine.MODEL)
        played = [measure(match, number, materials) for number, materials in playable.items()]
        figures = (
            f"{name} {fmean(values):.1f} ± {2 * stdev(values) / len(values) ** 0.5:.1f}"
            for name, values in zip(_MEASURES, zip(*played, strict=True), strict=True)
        )
        print(f"{preset}: {', '.join(figures)}", flush=True)


if __name__ == "__main__":
    main()
