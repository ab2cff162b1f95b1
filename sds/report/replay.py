"""Turns a recording into the steps of a replay.

A recording holds only the bot's own turns. What other units did, and what came of it, is read
from the differences between one request and the next, and becomes steps of its own.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict

from sds.battle.hexes import Hex
from sds.errors import SdsError
from sds.report import reasons, scene
from sds.report.aftermath import Aftermath
from sds.report.coach import Coaching, coach
from sds.report.coach_page import add_advice, coach_card
from sds.report.ending import ending_of
from sds.report.losses import Interval
from sds.report.scene import Json
from sds.report.sides import names_in, renamed
from sds.report.story import turning_points
from sds.wire import narration
from sds.wire.recording import Recording
from sds.wire.requests import PHASES
from sds.wire.v1 import battle_pb2, bot_pb2

_PLACES = 4
_UNCOACHED = "This page was written without the coach. `sds report` on its recording adds it."
_GAITS = {"walk": "walks", "run": "runs", "jump": "jumps", "sprint": "sprints"}


def replay(recording: Recording, *, coached: bool = False) -> Json:
    """Everything that the battle report's scripts draw."""
    builder, names = _Builder(), names_in(recording)
    for event in renamed(recording.events(), names):
        if isinstance(event, bot_pb2.Instruction):
            builder.add_instruction(event)
        else:
            builder.add_activation(event)
    if not builder.steps:
        raise SdsError("The recording ends before its first turn, so there is nothing to show.")
    coaching = coach(recording, names) if coached else Coaching(limits=[_UNCOACHED])
    add_advice(builder.steps, coaching)
    chances = {swing.round: (swing.before, swing.after) for swing in coaching.swings}
    fielded = sum(unit["value"] for unit in builder.identities.values())
    return {
        "player": names.ours,
        "opponent": names.theirs,
        "started": recording.started,
        "ending": asdict(ending_of(recording, names)),
        "turningPoints": turning_points(builder.aftermath.tolls, names, fielded, chances),
        "coach": coach_card(coaching),
        "cutOff": recording.cut_off,
        "doubleBlind": builder.double_blind,
        "grounds": builder.maps.grounds,
        "boards": builder.maps.boards,
        "units": builder.identities,
        "glossary": builder.glossary,
        "steps": builder.steps,
    }


class _Builder:
    """Collects steps. Each holds the poses, conditions and forces that differ from the last."""

    def __init__(self) -> None:
        self.steps: list[Json] = []
        self.maps = scene.Maps()
        self.identities: dict[int, Json] = {}
        self.glossary: dict[str, dict[str, str]] = defaultdict(dict)  # by phase and term
        self.aftermath = Aftermath()
        self.double_blind = False
        self._phase = "deployment"
        # By phase of this round and by target, the units that were seen to attack it.
        self._attackers: dict[str, dict[int, dict[int, None]]] = defaultdict(dict)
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
            self._attackers.clear()
        self.double_blind |= request.battle.rules.double_blind
        self._request = request
        interval = Interval(self._phase, phase, self._units, self._attackers[self._phase])
        self._phase, self._units = phase, {unit.id: unit for unit in request.battle.units}
        self._catch_up(interval)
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
                "disabled": force.disabled_in_round
                if force.HasField("disabled_in_round")
                else None,
            }
            for force in statuses
        ]
        if forces and forces != self._forces:
            self._forces = self._pending["forces"] = forces

    def _catch_up(self, interval: Interval) -> None:
        """Tell what happened between the last request and this one, in the order of play."""
        phase = interval.ended
        for unit in self._units.values():
            if unit.id not in self.identities:
                self.identities[unit.id] = scene.identity(unit)
                self._set_condition(unit.id, scene.condition(unit))
                if phase != "deployment" and not self.steps:
                    self._set_pose(unit.id, scene.pose(unit))
        for unit in self._units.values():
            self._others_move(unit)
        if phase not in ("physical", "review"):
            self._results(interval, "movement" if phase == "firing" else phase)
        self._others_attacks("firing", ("shot", "spot"))
        if phase == "physical":
            self._results(interval, "firing")
        self._others_attacks("physical", ("strike",))
        if phase == "review":
            self._results(interval, "end")

    def _others_move(self, unit: battle_pb2.Unit) -> None:
        pose, before = scene.pose(unit), self._poses.get(unit.id)
        if pose is None:
            return
        end = Hex(*pose[:2])
        where = narration.where(end, pose[2])
        if unit.kind == "pilot" and unit.id not in self._poses and not self.double_blind:
            self._set_pose(unit.id, pose)
            self._told.add(("movement", unit.id))
            phase = self.steps[-1]["phase"] if self.steps else "deployment"
            self._step("seen", phase, f"{unit.name} ejects and lands in {end}", unit=unit.id)
        elif unit.HasField("moved") and self._first_telling("movement", unit.id):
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
                self._note_attacks(phase, order)
                words = narration.describe_order(self._request, order)
                text = f"{self._units[number].name} {words}"
                self._step("seen", phase, text, unit=number, shots=self._lines_of_fire(order))

    def _first_telling(self, phase: str, unit: int) -> bool:
        first = (phase, unit) not in self._told
        self._told.add((phase, unit))
        return first

    def _note_attacks(self, phase: str, order: bot_pb2.ActivateResponse) -> None:
        targets = [shot.target.unit for shot in order.fire.shots if shot.target.HasField("unit")]
        for target in (*targets, *(strike.target for strike in order.strike.strikes)):
            self._attackers[phase].setdefault(target, {})[order.unit] = None

    def _results(self, interval: Interval, phase: str) -> None:
        """A step for each unit that was harmed or lost."""
        for result in self.aftermath.results(self._units, interval, self._round, len(self.steps)):
            self._show(self._units[result.unit])
            self._step(
                "loss" if result.cause else "result",
                phase,
                result.text,
                unit=result.unit,
                cause=result.cause,
                notes=result.notes,
                hurt={result.unit: result.damage} if result.damage else None,
            )
        for unit in self._units.values():
            self._show(unit)
        for number in self._poses.keys() - self._units.keys():
            self._set_pose(number, None)  # out of sight

    def _show(self, unit: battle_pb2.Unit) -> None:
        self._set_condition(unit.id, scene.condition(unit))
        self._set_pose(unit.id, scene.pose(unit))

    def _own_turn(self, activation: bot_pb2.Activation, phase: str) -> None:
        response, number = activation.response, narration.acting_unit(activation)
        details: Json = {"turn": self._turns - 1, "unit": number if number in self._units else None}
        if activation.fallback or number not in self._units or number is None:
            self._step("fallback", phase, narration.describe(activation), **details)
            return
        self._told.add((phase, number))
        self._note_attacks(phase, response)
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
            **self._reasons(response.reasons.choices, phase),
            heat=[[c.hex.x, c.hex.y, _number(c.score)] for c in response.reasons.hexes],
            **details,
        )

    def _reasons(self, choices: Sequence[bot_pb2.Choice], phase: str) -> Json:
        labels = reasons.distinct((choice.summary for choice in choices), phase)
        shown = [_choice(choice, label) for choice, label in zip(choices, labels, strict=True)]
        weighed = [reasons.Weighed(choice["summary"], dict(choice["terms"])) for choice in shown]
        for term in (term for order in weighed for term in order.terms):
            self.glossary[phase][term] = reasons.meaning(term, phase).description
        return {"choices": shown, "why": reasons.why(weighed, phase)}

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


def _choice(choice: bot_pb2.Choice, label: str) -> Json:
    return {
        "summary": label,
        "score": _number(choice.score),
        "terms": [[term.name, _number(term.value)] for term in choice.terms],
        "path": _path(choice.path),
        "facing": choice.facing % 6,
    }


def _path(places: Iterable[battle_pb2.Hex]) -> list[list[int]]:
    return [[place.x, place.y] for place in places]


def _number(value: float) -> float:
    return round(value, _PLACES) if math.isfinite(value) else 0.0
