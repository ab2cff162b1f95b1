"""Turns a recording into the steps of a replay.

A recording holds only the bot's own turns. What other units did, and what came of it, is read
from the differences between one request and the next, and becomes steps of its own.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from sds.battle.hexes import Hex
from sds.battle.state import Phase
from sds.report import reasons, scene
from sds.report.aftermath import Aftermath, Result
from sds.report.choices import choices_in, number
from sds.report.losses import BUILDING, Interval
from sds.report.scene import Json
from sds.report.sides import ReportNames, hex_of
from sds.report.tactic_log import TacticLog
from sds.report.unfired import unfired
from sds.wire import narration
from sds.wire.boards import BoardCache
from sds.wire.requests import PHASES
from sds.wire.v1 import bot_pb2
from sds.wire.v1.battle_pb2 import Unit

_GAITS = {"walk": "walks", "run": "runs", "jump": "jumps", "sprint": "sprints"}
_TRAVEL = {"vehicle": "drives", "vtol": "flies", "aero": "flies"}


class Steps:
    """Collects steps. Each holds the poses, conditions and forces that differ from the last."""

    def __init__(self, names: ReportNames) -> None:
        self.steps: list[Json] = []
        self.maps, self.tactics = scene.Maps(), TacticLog(names)
        self.identities: dict[int, Json] = {}
        self.glossary: dict[str, dict[str, str]] = defaultdict(dict)  # by phase and term
        self.results: dict[int, list[tuple[int, Result]]] = defaultdict(list)  # by round
        self.double_blind = False
        self._names, self._aftermath, self._boards = names, Aftermath(), BoardCache()
        self._phase = Phase.DEPLOYMENT
        # By phase of this round and by target, the units that were seen to attack it.
        self._attackers: dict[str, dict[int, dict[int, None]]] = defaultdict(dict)
        self._turns = self._round = 0
        self._request = bot_pb2.ActivateRequest()
        self._units: dict[int, Unit] = {}
        self._poses: dict[int, list[int] | None] = {}
        self._conditions: dict[int, Json] = {}
        self._forces: list[Json] = []
        self._told: set[tuple[str, int]] = set()  # (phase, unit) in this round
        self._pending: Json = {}
        self._last_move: Json | None = None  # until the next request shows how it went

    def add_instruction(self, instruction: bot_pb2.Instruction) -> None:
        if self.steps:
            text = f"{instruction.sender} orders: {instruction.text}"
            self._step("order", self.steps[-1]["phase"], text, notes=[*instruction.response.reply])

    def add_activation(self, activation: bot_pb2.Activation) -> None:
        request = self._request = activation.request
        self._turns += 1
        self.maps.follow(request.battle.board)
        if not self.maps.boards or request.phase not in PHASES:
            return
        self.double_blind |= request.battle.rules.double_blind
        earlier, phase = self._units, PHASES[request.phase]
        self._units = {unit.id: unit for unit in request.battle.units}
        changed = [unit for unit in self._units.values() if unit != earlier.get(unit.id)]
        self._meet(changed)
        self._check_last_move()
        if request.battle.round != self._round:
            self._round, self._phase = request.battle.round, Phase.DEPLOYMENT
            self._told.clear()
            self._attackers.clear()
        known = self._round, earlier, self._units, self._attackers, self._told
        interval, self._phase = Interval(self._phase, phase, *known), phase
        self._catch_up(changed, interval)
        self._set_forces(activation.response.forces)
        if phase is Phase.REVIEW:
            text = f"Round {self._round} ends" if self._round else "Deployment ends"
            if not self.steps or self.steps[-1]["text"] != text or self._pending:
                self._step("review", "end", text, notes=[*activation.response.notices])
        else:
            self._own_turn(activation, phase.value)

    def _step(self, kind: str, phase: str, text: str, **details: object) -> None:
        step = {"kind": kind, "round": self._round, "phase": phase, "text": text}
        given = {key: value for key, value in details.items() if value not in (None, "", [])}
        self.steps.append({**step, "board": len(self.maps.boards) - 1, **self._pending, **given})
        self._pending = {}

    def _set_pose(self, unit: int, pose: list[int] | None) -> None:
        if self._poses.get(unit) != pose:
            self._poses[unit] = self._pending.setdefault("poses", {})[unit] = pose

    def _set_condition(self, unit: Unit) -> None:
        if self._conditions.get(unit.id) != (condition := scene.condition(unit)):
            self._conditions[unit.id] = condition
            self._pending.setdefault("conditions", {})[unit.id] = condition

    def _set_forces(self, statuses: Iterable[bot_pb2.ForceStatus]) -> None:
        forces = self.tactics.follow(statuses, self._units, self._round, len(self.steps))
        if forces and forces != self._forces:
            self._forces = self._pending["forces"] = forces

    def _meet(self, changed: Sequence[Unit]) -> None:
        """Take note of new units, and tell of those that deployed after the bot's last had."""
        for unit in changed:
            if unit.id not in self.identities:
                self.identities[unit.id] = scene.identity(unit, self._names.marks.get(unit.id, ""))
                self._set_condition(unit)
                if not self.steps and self._request.phase != bot_pb2.PHASE_DEPLOYMENT:
                    self._set_pose(unit.id, scene.pose(unit))
        deploying = self._phase is Phase.DEPLOYMENT and not self.double_blind
        for unit in changed if deploying and self.steps else ():
            if not unit.HasField("moved"):
                self._arrival(unit, "deployment", "deploys")

    def _check_last_move(self) -> None:
        """A fall, a skid or a ram may end a move elsewhere than its order said."""
        step, self._last_move = self._last_move, None
        if not (step and (unit := self._units.get(step["unit"]))):
            return
        start, end = Hex(*step["path"][0]), Hex(*step["path"][-1])
        now = hex_of(unit)
        if now != end and start != end:
            step["text"] = f"{unit.name} sets out for {end}"
            step["text"] += f", but is next seen in {now}" if now else ""
        elif step.get("rises") and (now is None or unit.stance.prone):
            step["text"] = f"{unit.name} tries to stand up" + f" and go to {end}" * (start != end)

    def _catch_up(self, changed: Sequence[Unit], interval: Interval) -> None:
        """Tell what happened between the last request and this one, in the order of play."""
        phase = interval.ended
        for unit in changed:
            if unit.kind != "pilot" or self._poses.get(unit.id):
                self._others_move(unit)
        if phase not in (Phase.PHYSICAL, Phase.REVIEW):
            moved = phase is Phase.FIRING or any(u.HasField("moved") for u in changed)
            self._results(changed, interval, "movement" if moved else phase.value)
        self._others_attacks(
            "targeting" if phase is Phase.TARGETING else "firing", ("shot", "spot")
        )
        if phase is Phase.PHYSICAL:
            self._results(changed, interval, "firing")
        self._others_attacks("physical", ("strike",))
        if phase is Phase.REVIEW:
            self._results(changed, interval, "end")

    def _others_move(self, unit: Unit) -> None:
        pose, before = scene.pose(unit), self._poses.get(unit.id)
        if pose is None:
            return
        if not (unit.HasField("moved") and self._first_telling("movement", unit.id)):
            deploying = self._phase is Phase.DEPLOYMENT
            phase = self.steps[-1]["phase"] if self.steps and not deploying else "deployment"
            self._arrival(unit, phase, "deploys" if deploying else "appears")
            return
        passed = ([place.x, place.y] for place in unit.moved.path)
        path = [*([before[:2]] if before else []), *passed, pose[:2]]
        path = [place for n, place in enumerate(path) if n == 0 or place != path[n - 1]]
        if len(path) > 1 or unit.moved.hexes:
            jump = unit.moved.gait == "jump"
            verb = _GAITS.get(unit.moved.gait, "moves")
            deed = f"{verb if jump else _TRAVEL.get(unit.kind, verb)} to"
        elif unit.kind == "pilot":
            return
        else:
            jump, deed = False, "stays in" if before else "appears in"
        self._set_pose(unit.id, pose)
        text = f"{unit.name} {deed} {narration.where(unit.stance.hex, unit.stance.facing)}"
        self._step("seen", "movement", text, unit=unit.id, path=path, jump=jump or None)

    def _arrival(self, unit: Unit, phase: str, verb: str) -> None:
        if (pose := scene.pose(unit)) and not self._poses.get(unit.id):
            self._set_pose(unit.id, pose)
            where = narration.where(unit.stance.hex, unit.stance.facing)
            place = Hex(*pose[:2]) if unit.kind == "pilot" else where
            self._step("seen", phase, f"{unit.name} {verb} in {place}", unit=unit.id)

    def _others_attacks(self, phase: str, kinds: tuple[str, ...]) -> None:
        attacks: dict[int, list[bot_pb2.Declared]] = {}
        for attack in self._request.declared:
            if (phase, attack.attacker) not in self._told and attack.WhichOneof("kind") in kinds:
                attacks.setdefault(attack.attacker, []).append(attack)
        for attacker, declared in attacks.items():
            self._told.add((phase, attacker))
            if attacker in self._units:
                order = _as_order(attacker, declared)
                self._note_attacks(phase, order)
                words = narration.describe_order(self._request, order)
                text = f"{self._units[attacker].name} {words}"
                self._step("seen", phase, text, unit=attacker, shots=self._lines_of_fire(order))

    def _first_telling(self, phase: str, unit: int) -> bool:
        first = (phase, unit) not in self._told
        self._told.add((phase, unit))
        return first

    def _note_attacks(self, phase: str, order: bot_pb2.ActivateResponse) -> None:
        targets = [shot.target.unit for shot in order.fire.shots if shot.target.HasField("unit")]
        for target in (*targets, *(strike.target for strike in order.strike.strikes)):
            self._attackers[phase].setdefault(target, {})[order.unit] = None
        walls = (
            shot.target.building for shot in order.fire.shots if shot.target.HasField("building")
        )
        shaken = {Hex(place.x, place.y) for place in walls} if phase == "firing" else ()
        for unit in self._units.values() if shaken else ():
            if hex_of(unit) in shaken:
                self._attackers[BUILDING].setdefault(unit.id, {})[order.unit] = None
        if order.move.HasField("ram"):
            self._attackers["physical"].setdefault(order.move.ram, {})[order.unit] = None

    def _results(self, changed: Sequence[Unit], interval: Interval, phase: str) -> None:
        """A step for each unit that was harmed or lost, and for each pilot who got out."""
        for result in self._aftermath.results(changed, interval):
            unit = self._units[result.unit]
            self._set_condition(unit)
            self._set_pose(unit.id, scene.pose(unit))
            if unit.kind != "pilot":
                self.results[self._round].append((len(self.steps), result))
            self._step(
                "loss" if result.cause else "result",
                phase,
                result.text,
                unit=result.unit,
                cause=result.cause,
                notes=result.notes,
                hurt=result.damage or None,
                left=unit.removal.cause == "retreated" or None,
            )
        for unit in changed:
            if unit.kind == "pilot":
                fresh = unit.id not in self._poses and not self.double_blind
                self._arrival(unit, phase, "ejects and lands" if fresh else "appears")
            self._set_condition(unit)
            self._set_pose(unit.id, scene.pose(unit))
        for unseen in interval.units.keys() - self._units.keys():
            self._set_pose(unseen, None)

    def _own_turn(self, activation: bot_pb2.Activation, phase: str) -> None:
        response, actor = activation.response, narration.acting_unit(activation)
        details: Json = {"turn": self._turns - 1, "unit": actor if actor in self._units else None}
        if activation.fallback or actor not in self._units or actor is None:
            self._step("fallback", phase, narration.describe(activation), **details)
            return
        self._told.add((phase, actor))
        self._note_attacks(phase, response)
        unit, before = self._units[actor], self._poses.get(actor)
        if response.HasField("deploy"):
            place, facing = response.deploy.hex, response.deploy.facing % 6
            self._set_pose(actor, [place.x, place.y, facing, facing, 0])
        elif response.HasField("move"):
            details |= self._own_move(unit, response.move)
        elif response.HasField("fire") and phase == "firing":
            details["unfired"] = unfired(activation, unit, self._boards)
            if response.fire.HasField("aim") and before:
                self._set_pose(actor, [*before[:3], response.fire.aim % 6, before[4]])
        refused = f"MegaMek would not fire {activation.dropped} of these shots with the others."
        self._step(
            "decided",
            phase,
            narration.describe(activation),
            tactic=response.tactic,
            shots=self._lines_of_fire(response),
            notes=[*response.notices, *[refused] * bool(activation.dropped)],
            **self._reasons(activation, phase),
            heat=[[c.hex.x, c.hex.y, number(c.score)] for c in response.reasons.hexes],
            **details,
        )
        if response.HasField("move") and not response.move.HasField("ram"):
            self._last_move = self.steps[-1]

    def _own_move(self, unit: Unit, move: bot_pb2.MoveOrder) -> Json:
        path, facing = narration.trace(unit.stance, move)
        rises = "stand" in move.steps
        prone = (unit.stance.prone and not rises) or "prone" in move.steps
        charging = move.HasField("ram") and not move.jump and len(path) > 1
        self._set_pose(unit.id, [*path[-2 if charging else -1], facing, facing, int(prone)])
        return {"path": path, "jump": move.jump or None, "rises": rises or None}

    def _reasons(self, activation: bot_pb2.Activation, phase: str) -> Json:
        shown = choices_in(activation, self._names)
        weighed = [reasons.Weighed(choice["summary"], dict(choice["terms"])) for choice in shown]
        for term in (term for order in weighed for term in order.terms):
            if term not in self.glossary[phase]:
                self.glossary[phase][term] = reasons.meaning(term, phase).description
        return {"choices": shown, "why": reasons.why(weighed, phase)}

    def _lines_of_fire(self, order: bot_pb2.ActivateResponse) -> list[list[int]]:
        """[x, y, number of attacks] for each hex that is attacked."""
        targets = [shot.target for shot in order.fire.shots]
        targets += [bot_pb2.Target(unit=strike.target) for strike in order.strike.strikes]
        counts = Counter[tuple[int, ...]]()
        for target in targets:
            place = target.hex if target.HasField("hex") else target.building
            pose = self._poses.get(target.unit) if target.HasField("unit") else [place.x, place.y]
            if pose:
                counts[tuple(pose[:2])] += 1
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
