"""Plays short real games through `sds play`, on a bridge that was built with a member hidden."""

import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from sds.errors import SdsError
from sds.megamek.building.features import CORE
from sds.megamek.data.sheets import GeneratedSheet
from sds.megamek.doctor.selftest import TURN_FEATURES
from sds.megamek.running.jvm import Jvm
from sds.megamek.running.server import LOOPBACK, Server, open_server
from tools.core.survey import Member, Survey, discrepancy

_ROOT = Path(__file__).parents[2]
_OURS = ("Hatchetman HCT-3F", "Griffin GRF-1N", "Bulldog Medium Tank (Standard)")
_THEIRS = ("Atlas AS7-D",)
_ROUNDS = 3
_SIDE_HEXES = 7
_SECONDS = 240
_BRIDGE_FAULT = re.compile(
    r"^.*(Unresolved compilation|ERROR +\w+ \{SDS )(?!.*parse unknown PacketCommand).*$",
    re.MULTILINE,
)
"""Princess complains of the server's greetings in every game in which her look-ahead runs."""


def sample(survey: Survey, seed: int) -> list[Member]:
    """Draw a different member for each feature, from those that cost the fewest others."""
    drawn: list[Member] = []
    for feature in sorted(survey.costs.keys() - {CORE}):
        members = [m for m in survey.members if m.name and feature in m.features and m not in drawn]
        if members:
            fewest = min(len(member.features) for member in members)
            narrow = [member for member in members if len(member.features) == fewest]
            drawn.append(random.Random(f"{seed} {feature}").choice(narrow))
    return drawn


def play_without(member: Member, survey: Survey, host: Jvm, service: str) -> str:
    """Play a game at a whole server, and say how it went. Raise if it went wrong."""
    with tempfile.TemporaryDirectory() as name, open_server(host) as server:
        classes, log, summary = (Path(name, part) for part in ("classes", "log", "summary.json"))
        found = survey.build_without(member, classes)
        if fault := discrepancy(member, found):
            raise SdsError(fault)
        command = [
            *(sys.executable, "-m", "tools.core.player", str(classes), str(log), "play"),
            *("--host", LOOPBACK, "--port", str(server.port), "--service", service),
            *("--summary", str(summary), "--no-record"),
        ]
        said = _play(server, command, Path(name, "output"))
        counts = json.loads(summary.read_text("utf-8"))
        faults = _BRIDGE_FAULT.search(log.read_text(errors="replace") if log.exists() else "")

    expected = {"unsupported"} if member.features & {*TURN_FEATURES, "OTHER_UNITS"} else set()
    if faults:
        raise SdsError(f"The bridge logged: {faults[0]}")
    if not counts["by_sds"] or counts["fallbacks"].keys() - expected:
        raise SdsError(f"SDS decided {counts['by_sds']} turns, and gave up {counts['fallbacks']}.")
    if repeated := [loss for loss in found.losses if said.count(loss) > 1]:
        raise SdsError(f"This was said more than once: {repeated[0]}")
    told = sum(loss in said for loss in found.losses)
    return (
        f"SDS decided {counts['by_sds']} of {counts['activations']} turns, "
        f"and told of {told} of its losses ({', '.join(found.lost)})"
    )


def _play(server: Server, command: list[str], output: Path) -> str:
    """Run the command as a player of the server's game, and return what it printed."""
    server.set_board(GeneratedSheet(1, _SIDE_HEXES, _SIDE_HEXES))
    server.end_after(_ROUNDS)
    server.seat_dummy("Foe")
    server.place("Foe", team=2, edge="S")
    server.add_force("Foe", "Bravo", _THEIRS)
    with (
        output.open("wb") as stream,
        subprocess.Popen(command, cwd=_ROOT, stdout=stream, stderr=stream) as player,
    ):
        try:
            server.wait_until(lambda s: "SDS" in s.players or player.poll() is not None, _SECONDS)
            server.place("SDS", team=1, edge="N")
            server.add_force("SDS", "Alpha", _OURS)
            server.start(_SECONDS)
            server.wait_for_end(_SECONDS)
            if player.wait(_SECONDS) != 0:
                raise SdsError(f"`sds play` ended with status {player.returncode}.")
        except SdsError as fault:
            raise SdsError(f"{fault}\n{output.read_text(errors='replace')}") from None
        finally:
            player.kill()
    return " ".join(output.read_text(errors="replace").split())
