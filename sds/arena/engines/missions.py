"""Tells the bots of a real game its objective, each as far as it can be told."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sds.arena.matches.aims import as_a_mission, sketch
from sds.arena.matches.contenders import Contender
from sds.arena.matches.fixtures import Fixture
from sds.battle.objective import Aim
from sds.battle.state import Mission
from sds.megamek.running.server import Server
from sds.objectives.judge import leaves
from sds.wire.questions import encode_mission


class Messenger:
    """`clients` are the sides' Java clients, and the units are in the lobby."""

    def __init__(
        self, server: Server, game: Fixture, contenders: Sequence[Contender], clients: Sequence[Any]
    ) -> None:
        self._server, self._seats = server, list(zip(contenders, clients, strict=True))
        ids = sorted(unit.id for unit in server.state().units)
        self._battles = [sketch(game, side, ids) for side in (0, 1)]
        self._told: dict[int, Mission] = {}
        (objective,) = self._battles[0].objectives
        self.last_round = max(leaf.round for leaf in leaves(objective))
        hides = all(leaf.kind in (Aim.SURVIVE, Aim.PRESERVE) for leaf in leaves(objective))
        self._timid = game.holder if hides and objective.whole_side else None
        for side, (contender, client) in enumerate(self._seats):
            if contender.bridged and contender.objectives:
                client.objectives().write(game.objective, side == game.holder)
        self.keep_up(0)

    def keep_up(self, round_number: int) -> None:
        """Change the settings of a bot that takes no objectives, as its player would."""
        for side, (contender, client) in enumerate(self._seats):
            mission = as_a_mission(replace(self._battles[side], round=round_number))
            deadline_passed = 0 < self.last_round < round_number
            if not deadline_passed and self._told.get(side) != mission:
                self._told[side] = mission
                if contender.kind == "princess":
                    timid = side == self._timid and contender.detail == "default"
                    preset = "cowardly" if timid else contender.detail
                    self._server.instruct_princess(
                        client, preset, mission.destination_edge, mission.priority_targets
                    )
                elif contender.bridged and not contender.objectives:
                    wire = self._server.jvm.gateway.jvm.sds.wire.v1
                    raw = encode_mission(mission).SerializeToString()
                    client.setMission(wire.Mission.parseFrom(raw))
