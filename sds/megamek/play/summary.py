"""What `--summary` writes."""

import json
import threading
from collections import Counter
from pathlib import Path

from sds.outputs import Output, begins_with
from sds.wire.v1 import bot_pb2

FORMAT = 1
SUMMARY = Output("a summary", begins_with(r'(?s)\{\s*"format": \d+,\s*"result": .*"by_sds": '))


class Summary:
    """Counts over every seat and connection of one `sds play`."""

    def __init__(self) -> None:
        self.activations = 0
        self.dropped = 0
        self.fallbacks: Counter[str] = Counter()
        self.forces: dict[str, list[bot_pb2.ForceStatus]] = {}
        self.result = "unfinished"
        self.rounds = 0
        self._lock = threading.Lock()

    def count(self, activation: bot_pb2.Activation) -> None:
        with self._lock:
            self.activations += 1
            self.dropped += activation.dropped
            self.rounds = max(self.rounds, activation.request.battle.round)
            if activation.fallback:
                self.fallbacks[activation.fallback] += 1

    @property
    def by_sds(self) -> int:
        return self.activations - self.fallbacks.total()

    def write(self, path: Path) -> None:
        forces = [
            {
                "name": force.name,
                "player": player,
                "formation": force.formation or None,
                "opening": force.opening,
                "tactic": force.tactic,
                "disabled_in_round": force.disabled_in_round
                if force.HasField("disabled_in_round")
                else None,
            }
            for player, statuses in self.forces.items()
            for force in statuses
        ]
        document = {
            "format": FORMAT,
            "result": self.result,
            "rounds": self.rounds,
            "activations": self.activations,
            "by_sds": self.by_sds,
            "fallbacks": dict(self.fallbacks),
            "dropped": self.dropped,
            "forces": forces,
        }
        SUMMARY.write(path, json.dumps(document, indent=2) + "\n")
