"""Asks, once, which of the official launcher's games is meant."""

import sys
from pathlib import Path

import typer

from sds.megamek.installation.install import Installation, candidates
from sds.megamek.installation.official_launcher import launcher_game_at
from sds.megamek.installation.settings import remember
from sds.rosters.text import printable


def chosen_installation(folder: Path | None, *, mekhq: bool = False) -> Installation:
    """Find MegaMek. If the launcher has several games and none is chosen, ask whoever is there."""
    found = candidates(folder, mekhq=mekhq)
    in_launcher = [game for game in found if launcher_game_at(game.home)]
    if len(in_launcher) < 2 or not (sys.stdin and sys.stdin.isatty()):
        return found[0]
    games = {str(number): game for number, game in enumerate(found, start=1)}
    for number, game in games.items():
        print(f"{number}. {game.version} in {printable(str(game.home))}")
    while (answer := typer.prompt("Which game shall SDS use?", "1").strip()) not in games:
        print(f"Type a number from 1 to {len(games)}.")
    remember(megamek=games[answer].home)
    print("SDS will remember that. `sds doctor --megamek FOLDER` changes it.")
    return games[answer]
