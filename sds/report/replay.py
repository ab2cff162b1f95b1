"""Turns a recording into the steps of a replay.

A recording holds only the bot's own turns. What other units did, and what came of it, is read
from the differences between one request and the next, and becomes steps of its own.
"""

import math
from collections.abc import Iterable

from sds.battle.hexes import Hex
from sds.errors import SdsError
from sds.report import scene
from sds.report.scene import Json
from sds.wire import narration
from sds.wire.recording import Recording
from sds.wire.requests import PHASES
from sds.wire.v1 import battle_pb2, bot_pb2

_PLACES = 4
_GAITS = {"walk": "walks", "run": "runs", "jump": "jumps", "sprint": "sprints"}
_ENDS = {
    "destroyed": "is destroyed",
    "retreated": "leaves the field",
    "pushed": "is pushed off the field",
    "ejected": "is abandoned",
}


def replay(recording: Recording) -> Json:
    """Everything that the battle report's scripts draw."""
    builder = _Builder()
    for event in recording.events():
        if isinstance(event, bot_pb2.Instruction):
            builder.add_instruction(event)
        else:
            builder.add_activation(event)
    if not builder.steps:
        raise SdsError("The recording ends before its first turn, so there is nothing to show.")
    return {
        "player": recording.player,
        "started": recording.started,
        "result": recording.result,
        "cutOff": recording.cut_off,
        "doubleBlind": builder.double_blind,
        "grounds": builder.maps.grounds,
        "boards": builder.maps.boards,
        "units": builder.identities,
        "steps": builder.steps,
    }


class _Builder:
    """Collects steps. Each holds the poses, conditions and forces that differ from the last."""

    def __init__(self) -> None:
        self.steps: list[Json] = []
        self.maps = scene.Maps()
        self.identities: dict[int, Json] = {}
        self.double_blind = False
        self._turns = 0
        self._round = 0
        self._request = bot_pb2.ActivateRequest()
        self._units: dict[int, battle_pb2.Unit] = {}
        self._poses: dict[int, list[int] | None] = {}
        self._conditions: dict[int, Json] = {}
        self._forces: list[Json] = []
        self._told: set[tuple[str, int]] = set()  # (phase, unit) in this round
        self._pending: Json = {}

    def add_instruction(self, instruction: bot_pb2.Instruction) -> None:
        if self.steps:
            text = f"{instruction.sender} orders: {instruction.text}"
            self._step("order", self.steps[-1]["phase"], text, notes=[*instruction.response.reply])

    def add_activation(self, activation: bot_pb2.Activation) -> None:
        request = activation.request
        self._turns += 1
        self.maps.follow(request.battle.board)
        if not self.maps.boards or request.phase not in PHASES:
            return
        phase = PHASES[request.phase].value
        if request.battle.round != self._round:
            self._round = request.battle.round
            self._told.clear()
        self.double_blind |= request.battle.rules.double_blind
        self._request = request
        self._units = {unit.id: unit for unit in request.battle.units}
        self._catch_up(phase)
        self._set_forces(activation.response.forces)
        if phase == "review":
            text = f"Round {self._round} ends" if self._round else "Deployment ends"
            if not self.steps or self.steps[-1]["text"] != text or self._pending:
                self._step("review", "end", text, notes=[*activation.response.notices])
        else:
            self._own_turn(activation, phase)

    def _step(self, kind: str, phase: str, text: str, **details: object) -> None:
        step = {"kind": kind, "round": self._round, "phase": phase, "text": text}
        given = {key: value for key, value in details.items() if value not in (None, "", [])}
        self.steps.append({**step, "board": len(self.maps.boards) - 1, **self._pending, **given})
        self._pending = {}

    def _set_pose(self, unit: int, pose: list[int] | None) -> None:
        if self._poses.get(unit) != pose:
            self._poses[unit] = self._pending.setdefault("poses", {})[unit] = pose

    def _set_condition(self, unit: int, condition: Json) -> None:
        if self._conditions.get(unit) != condition:
            self._conditions[unit] = self._pending.setdefault("conditions", {})[unit] = condition

    def _set_forces(self, statuses: Iterable[bot_pb2.ForceStatus]) -> None:
        forces = [
            {
                "name": force.name,
                "formation": force.formation,
                "tactic": force.tactic,
                "cause": force.cause,
                "broken": force.disabled_in_round if force.HasField("disabled_in_round") else None,
            }
            for force in statuses
        ]
        if forces and forces != self._forces:
            self._forces = self._pending["forces"] = forces

    def _catch_up(self, phase: str) -> None:
        """Tell what happened between the last request and this one, in the order of play."""
        for unit in self._units.values():
            if unit.id not in self.identities:
                self.identities[unit.id] = scene.identity(unit)
                self._set_condition(unit.id, scene.condition(unit))
                if phase != "deployment" and not self.steps:
                    self._set_pose(unit.id, scene.pose(unit))
        for unit in self._units.values():
            self._others_move(unit)
        self._others_attacks("firing", ("shot", "spot"))
        if phase != "physical":
            self._others_attacks("physical", ("strike",))
        self._results("firing" if phase == "physical" else phase)
        self._others_attacks("physical", ("strike",))

    def _others_move(self, unit: battle_pb2.Unit) -> None:
        pose, before = scene.pose(unit), self._poses.get(unit.id)
        if pose is None:
            return
        end = Hex(*pose[:2])
        where = narration.where(end, pose[2])
        if unit.HasField("moved") and self._first_telling("movement", unit.id):
            path = [*([before[:2]] if before else []), *_path(unit.moved.path), pose[:2]]
            path = [place for n, place in enumerate(path) if n == 0 or place != path[n - 1]]
            moves = f"{_GAITS.get(unit.moved.gait, 'moves')} to"
            deed = moves if len(path) > 1 or unit.moved.hexes else "stays in"
            self._set_pose(unit.id, pose)
            text = f"{unit.name} {deed} {where}"
            jump = unit.moved.gait == "jump" or None
            self._step("seen", "movement", text, unit=unit.id, path=path, jump=jump)
        elif before is None:
            self._set_pose(unit.id, pose)
            deploying = self._round == 0 or self._request.phase == bot_pb2.PHASE_DEPLOYMENT
            text = f"{unit.name} {'deploys' if deploying else 'appears'} in {where}"
            phase = self.steps[-1]["phase"] if self.steps and not deploying else "deployment"
            self._step("seen", phase, text, unit=unit.id)

    def _others_attacks(self, phase: str, kinds: tuple[str, ...]) -> None:
        attacks: dict[int, list[bot_pb2.Declared]] = {}
        for attack in self._request.declared:
            if (phase, attack.attacker) not in self._told and attack.WhichOneof("kind") in kinds:
                attacks.setdefault(attack.attacker, []).append(attack)
        for number, declared in attacks.items():
            self._told.add((phase, number))
            if number in self._units:
                order = _as_order(number, declared)
                words = narration.describe_order(self._request, order)
                text = f"{self._units[number].name} {words}"
                self._step("seen", phase, text, unit=number, shots=self._lines_of_fire(order))

    def _first_telling(self, phase: str, unit: int) -> bool:
        first = (phase, unit) not in self._told
        self._told.add((phase, unit))
        return first

    def _results(self, phase: str) -> None:
        notes, hurt = [], {}
        for number, unit in self._units.items():
            before, now = self._conditions[number], scene.condition(unit)
            if "gone" in now and "gone" not in before:
                notes.append(f"{unit.name} {_ENDS.get(now['gone'], 'is out of the game')}")
            elif (lost := scene.points_left(before) - scene.points_left(now)) > 0:
                notes.append(f"{unit.name} loses {lost} points")
                hurt[number] = lost
            self._set_condition(number, now)
            self._set_pose(number, scene.pose(unit))
        for number in self._poses.keys() - self._units.keys():
            self._set_pose(number, None)  # out of sight
        if notes:
            text = notes[0] if len(notes) == 1 else f"{len(notes)} units take damage"
            phase = "end" if phase == "review" else phase
            self._step("result", phase, text, notes=notes if len(notes) > 1 else [], hurt=hurt)

    def _own_turn(self, activation: bot_pb2.Activation, phase: str) -> None:
        response, number = activation.response, narration.acting_unit(activation)
        details: Json = {"turn": self._turns - 1, "unit": number if number in self._units else None}
        if activation.fallback or number not in self._units or number is None:
            self._step("fallback", phase, narration.describe(activation), **details)
            return
        self._told.add((phase, number))
        stance, before = self._units[number].stance, self._poses.get(number)
        if response.HasField("deploy"):
            place, facing = response.deploy.hex, response.deploy.facing % 6
            self._set_pose(number, [place.x, place.y, facing, facing, 0])
        elif response.HasField("move"):
            path, facing = narration.trace(stance, response.move)
            prone = stance.prone and "stand" not in response.move.steps
            self._set_pose(number, [*path[-1], facing, facing, int(prone)])
            details |= {"path": path, "jump": response.move.jump or None}
        elif response.fire.HasField("aim") and before:
            self._set_pose(number, [*before[:3], response.fire.aim % 6, before[4]])
        self._step(
            "decided",
            phase,
            narration.describe(activation),
            tactic=response.tactic,
            seconds=_number(activation.seconds),
            shots=self._lines_of_fire(response),
            notes=[*response.notices],
            choices=[_choice(choice) for choice in response.reasons.choices],
            heat=[[c.hex.x, c.hex.y, _number(c.score)] for c in response.reasons.hexes],
            **details,
        )

    def _lines_of_fire(self, order: bot_pb2.ActivateResponse) -> list[list[int]]:
        """[x, y, number of attacks] for each hex that is attacked."""
        targets = [shot.target for shot in order.fire.shots]
        targets += [bot_pb2.Target(unit=strike.target) for strike in order.strike.strikes]
        counts: dict[tuple[int, ...], int] = {}
        for target in targets:
            place = target.hex if target.HasField("hex") else target.building
            pose = self._poses.get(target.unit) if target.HasField("unit") else [place.x, place.y]
            if pose:
                counts[tuple(pose[:2])] = counts.get(tuple(pose[:2]), 0) + 1
        return [[*place, count] for place, count in counts.items()]


def _as_order(attacker: int, declared: Iterable[bot_pb2.Declared]) -> bot_pb2.ActivateResponse:
    order = bot_pb2.ActivateResponse(unit=attacker)
    for attack in declared:
        if attack.HasField("strike"):
            order.strike.strikes.add(kind=attack.strike.kind, target=attack.target.unit)
        elif attack.HasField("shot"):
            shot = attack.shot
            order.fire.shots.add(weapon=shot.weapon, target=attack.target, indirect=shot.indirect)
        else:
            order.fire.spot = attack.target.unit
    return order


def _choice(choice: bot_pb2.Choice) -> Json:
    return {
        "summary": choice.summary,
        "score": _number(choice.score),
        "terms": [[term.name, _number(term.value)] for term in choice.terms],
        "path": _path(choice.path),
        "facing": choice.facing % 6,
    }


def _path(places: Iterable[battle_pb2.Hex]) -> list[list[int]]:
    return [[place.x, place.y] for place in places]


def _number(value: float) -> float:
    return round(value, _PLACES) if math.isfinite(value) else 0.0
