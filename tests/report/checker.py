"""Reads a report's sentences as a player would, and checks each against what truly happened.

It shares no code with the report. A sentence that it cannot read is a fault too, so a new kind of
statement needs a check here.
"""

import re
from collections import Counter

from sds.battle.hexes import FACING_NAMES, Hex
from sds.battle.orders import Building, MoveOrder
from sds.battle.state import Phase
from sds.model import events
from tests.report.checker_reasons import check_choices, check_reason, check_unfired
from tests.report.checker_story import check_story
from tests.report.reading import ID, IDS, Reader, ids

PARTS = {
    "HD": "head",
    "CT": "centre torso",
    "RT": "right torso",
    "LT": "left torso",
    "RA": "right arm|right front leg",
    "LA": "left arm|left front leg",
    "RL": "right leg|right rear leg",
    "LL": "left leg|left rear leg",
    "FR": "front",
    "RS": "right side",
    "LS": "left side",
    "RR": "rear",
    "TU": "turret",
    "RO": "rotor",
    "T": "torso",
    "L": "legs",
    "MG": "main gun",
}
VERBS = "takes|loses|suffers|floods|falls|goes|is|has|shuts"
UNSEEN = ", at some time while out of sight"


def contradictions(page, truth, side):
    """A line for each statement that is false, and how many statements were checked."""
    reader = Reader(page, truth, side)
    for step in page["steps"]:
        reader.step = step
        _CHECKS[step["kind"]](reader, step)
    _check_damage(reader)
    check_story(reader)
    return reader.faults, reader.checked


def _action(reader, step):
    unit, truth, number = step["unit"], reader.truth, step["round"]
    stances = truth.stances.get((number, unit), ())
    played = truth.orders.get((number, Phase(step["phase"].replace("end", "review")), unit), [])
    fell = reader.events(events.Fall, unit)

    def was_at(place, facing=None):
        there = [stance for stance in stances if str(stance.hex) == place]
        return any(fell or facing in (None, FACING_NAMES[at.facing]) for at in there)

    def went(verb, place, facing):
        jumped = any(order.jump for order, *_ in played if isinstance(order, MoveOrder))
        return (was_at(place, facing) or reader.rammed(unit)) and (verb == "jumps") == jumped

    def fired(weapons, target):
        seen, told = played[-1][1], reader.weapons(weapons)
        names = {weapon.id: weapon.name for weapon in seen.weapons}
        volleys = (
            Counter(names[s.weapon] for s in order.shots if _target(s.target) == target)
            for order, *_ in played
        )
        # A prone Mek leans on one arm.
        return any(told <= shots if seen.at.prone else told == shots for shots in volleys)

    def struck(verb, target, twice):
        blows = [blow for blow in played[-1][0].strikes if blow.target == int(target)]
        return len(blows) == 1 + bool(twice) and blows[0].kind.startswith(verb[:4])

    checks = {
        r"(?:deploys|appears|stays|ejects and lands) in (\d{4})(?:, facing (\w+))?": was_at,
        r"(walks|runs|jumps|moves|backs|drives|flies) to (\d{4}), facing (\w+)": went,
        r"turns to face (\w+)": lambda to: fell or to in {FACING_NAMES[s.facing] for s in stances},
        r"sets out for (\d{4})": lambda to: to == str(played[-1][0].destination) or len(played) > 1,
        r"but is next seen in (\d{4})": was_at,
        r"stands up": lambda: any(not stance.prone for stance in stances) or fell,
        r"tries to stand up(?: and go to \d{4})?": lambda: fell,
        r"leaves the field|ejects": lambda: reader.events(events.Kill, unit),
        r"unjams its weapons": lambda: "unjam" in played[-1][0].steps,
        rf"to ram {ID}": lambda target: reader.rammed(unit) == int(target),
        rf"to take on {ID}": lambda troops: played[-1][0].load == int(troops),
        rf"to put down {ID}": lambda troops: played[-1][0].unload == int(troops),
        r"fires ([^⟨]+?) (?:indirectly )?at (.+)": fired,
        rf"spots {ID}": lambda target: played[-1][0].spot == int(target),
        r"holds its fire": lambda: any(not order.shots for order, *_ in played),
        rf"(kicks|punches|clubs|pushes) {ID}( twice)?": struck,
        r"makes no physical attack": lambda: not played[-1][0].strikes,
    }
    deeds = reader.about(unit, step["text"]).partition(" (MegaMek refused")[0]
    for deed in re.split(r" and (?!lands|go to)|, (?=but|to ram|to take|to put)", deeds):
        reader.check(deed, checks)
    if step["kind"] == "decided":
        check_choices(reader, step, played[-1] if played else None)
        check_reason(reader, step)
        check_unfired(reader, step, played[-1] if played else None)


def _target(target):
    if isinstance(target, Building):
        return f"the building in {target.hex}"
    return f"hex {target}" if isinstance(target, Hex) else f"⟨{target}⟩"


def _result(reader, step):
    unit, text = step["unit"], reader.about(step["unit"], step["text"])
    reader.any_round = text.endswith(UNSEEN)
    now = reader.truth.ends[step["round"]][unit]

    def lost(parts, flooded=False):
        gone = [
            e.location for e in reader.events(events.LocationLost, unit) if e.flooded == flooded
        ]
        return all(any(_is(part, code) for code in gone) for part in re.split(", | and ", parts))

    def critical(*effects):
        found = [e.effect.replace("_", " ") for e in reader.events(events.Critical, unit)]
        return any(hit.startswith(effect) for hit in found for effect in effects)

    def broken(names):
        cooked = reader.events(events.Explosion, unit)  # heat sets a bin off with no critical hit
        return all(
            critical(name, "crew stunned") or (cooked and "Ammo" in name)
            for name in re.split(", | and ", names)
        )

    def troopers(count):
        if now.can.troops:
            return reader.hit(unit)
        return len(reader.events(events.LocationLost, unit)) >= int(count)

    def slowed(points):
        return critical("motive", "rotor") and (not now.in_play or now.mobility.walk <= int(points))

    checks = {
        r"takes (\d+) damage": lambda n: reader.hit(unit) and int(n) == _points_told(step),
        r"loses (\d+) troopers?": troopers,
        r"loses its (.+)": lost,
        r"floods its (.+)": lambda parts: lost(parts, flooded=True),
        r"suffers an explosion of its (.+)": lambda what: _exploded(reader, unit, what),
        r"suffers a critical hit to its (.+)": broken,
        r"falls(?: again)?|goes prone": lambda: reader.events(events.Fall, unit),
        r"is immobilised": lambda: critical("motive", "engine", "rotor") and not now.mobility.walk,
        r"is slowed to (\d+) cruising points?": slowed,
        r"has its crew stunned": lambda: (
            critical("crew stunned", "commander", "ammunition")
            or reader.events(events.Explosion, unit)
        ),
        r"has its turret stuck": lambda: critical("turret", "engine"),
        r"has its pilot knocked out": lambda: any(
            hurt.unconscious for hurt in reader.events(events.PilotHurt, unit)
        ),
        r"shuts down": lambda: reader.events(events.Shutdown, unit),
    }
    for deed in re.split(rf"(?:, | and )(?=(?:{VERBS})\b)", text.removesuffix(UNSEEN)):
        reader.check(deed, checks)
    reader.any_round = False


def _loss(reader, step):
    unit, truth = step["unit"], reader.truth
    wreck = truth.ends[truth.last_round][unit]
    reader.any_round = "not looking" in step["cause"]
    kill = next(iter(reader.events(events.Kill, unit)), None)
    fates = {
        "is destroyed": "destroyed",
        "leaves the field": "retreated",
        "is forced off the field": "pushed",
        "is abandoned": "ejected",
    }
    reader.check(
        reader.about(unit, step["text"]),
        {"(.+)": lambda fate: kill and wreck.removal.cause == fates[fate]},
    )
    if kill is None:
        return
    when = next(event for event in truth.events if event.what is kill)
    earlier = truth.ends[when.round - 1][unit]

    def attacked(phase, names):
        orders = (truth.orders.get((when.round, phase, n), []) for n in ids(names))
        attacks = (
            [a for o, *_ in each for a in getattr(o, "shots", ()) or getattr(o, "strikes", ())]
            for each in orders
        )
        return all(
            unit in [attack.target for attack in made] or reader.rammed(n) == unit
            for n, made in zip(ids(names), attacks, strict=True)
        )

    def besieged(names):
        orders = (truth.orders[when.round, Phase.FIRING, n][-1][0] for n in ids(names))
        places = {Building(at.hex) for at in truth.stances[when.round, unit]}
        return all(places & {shot.target for shot in order.shots} for order in orders)

    def able(phase, names):
        return all(
            reader.in_play(n, when.round, phase) and reader.opposed(n, unit) for n in ids(names)
        )

    def gone(part):
        return any(_is(part, e.location) for e in reader.events(events.LocationLost, unit))

    checks = {
        r"Its engine was destroyed(?: with its (.+))?": lambda parts: (
            wreck.engine_hits >= 3 and all(map(gone, parts.split(" and ") if parts else ()))
        ),
        r"Its (.+) was destroyed": gone,
        r"Its (.+) exploded": lambda what: _exploded(reader, unit, what),
        r"Its cockpit was hit": lambda: (
            "cockpit" in [hit.effect.lower() for hit in reader.events(events.Critical, unit)]
        ),
        r"Its (?:pilot|crew) was killed": lambda: wreck.crew.hits >= 6,
        r"Its pilot ejected": lambda: kill.cause == "pilot ejected",
        r"Its pilot ejected from a machine that could not move": lambda: (
            not earlier.mobility.walk or not earlier.awake
        ),
        r"Its last troopers fell": lambda: kill.cause == "troopers killed",
        r"It flooded": lambda: any(e.flooded for e in reader.events(events.LocationLost, unit)),
        r"It withdrew( crippled)?": lambda crippled: (
            kill.cause == "retreated" and bool(crippled) == ("crippled" in earlier.traits)
        ),
        r"It was pushed or skidded over the edge of the map": lambda: "off the board" in kill.cause,
        r"The fatal hit is not recorded": lambda: not wreck.can.upright,
        r"It was lost before the weapon phase": lambda: when.phase is Phase.MOVEMENT,
        r"It was lost in round (\d+), while SDS was not looking": lambda n: int(n) == when.round,
        r"It was running hot enough to risk that": lambda: (
            earlier.heat.level > 0 or reader.events(events.Attack, unit)
        ),
        r"No attack on it was seen": lambda: True,  # which the check of the killer below covers
        rf"{IDS} fired at it": lambda names: attacked(Phase.FIRING, names),
        rf"{IDS} fired at its building": besieged,
        rf"It was aboard {ID}, which was destroyed": lambda carrier: (
            earlier.can.squad and reader.events(events.Kill, int(carrier))
        ),
        rf"{IDS} made a physical attack on it": lambda names: attacked(Phase.PHYSICAL, names),
        rf"{IDS} may have fired at it(?: too)?": lambda names: able(Phase.FIRING, names),
        rf"{IDS} may have struck it(?: too)?": lambda names: able(Phase.PHYSICAL, names),
        r"Any of (\d+) units may have (?:fired at|struck) it(?: too)?": lambda count: (
            int(count) <= sum(reader.opposed(n, unit) for n in truth.ends[0])
        ),
    }
    cause = reader.coded(step["cause"])
    for sentence in cause.removesuffix(".").split(". "):
        reader.check(sentence, checks)
    killer = kill.attacker
    if killer and truth.kind != "blind" and not reader.rammed(killer):
        # A striker that was lost in the same round may not have lived to strike.
        excused = "Any of" in cause or reader.events(events.Kill, killer)
        reader.expect(
            killer in ids(cause) or excused, f"the killer, {killer}, is left out: {cause}"
        )
    reader.any_round = False


def _review(reader, step):
    """As a round ends, the map and each unit's line are as the model has them."""
    poses, conditions = reader.state()
    for number, condition in conditions.items():
        unit = reader.truth.ends[step["round"]][number]
        if not unit.fights or (reader.truth.kind == "blind" and not poses.get(number)):
            continue
        where = [*unit.at.hex, unit.at.facing, unit.at.prone] if unit.on_board else None
        drawn = poses.get(number) and [*poses[number][:3], poses[number][4]]
        reader.expect(drawn == where, f"unit {number} is drawn at {drawn}, and is at {where}")
        _check_facts(reader, unit, condition["facts"])


def _check_facts(reader, unit, facts):
    parts = [part for part in unit.locations if part.name != "FGUN"]
    full = sum(p.full_armor + p.full_rear_armor + p.full_structure for p in parts)
    share = 100 * sum(map(_points, parts)) / full
    alive = [sum(p.structure for p in parts), sum(p.full_structure for p in parts)]
    checks = {
        r"(\d+)% intact": lambda n: abs(int(n) - share) <= 1 and (n == "100") == (share == 100),
        r"(\d+) of (\d+) troopers": lambda *told: unit.can.squad and [*map(int, told)] == alive,
        r"BV ([\d,]+)": lambda value: value == f"{unit.battle_value:,}",
        r"heat (\d+)": lambda level: int(level) == unit.heat.level,
        r"immobilised": lambda: not unit.mobility.walk,
        r"(immobile|shut down|crippled|stuck)": lambda state: (
            state.replace(" ", "_") in unit.traits
        ),
        r"pilot unconscious": lambda: unit.crew.unconscious,
        r".+ in round (\d+)": lambda number: int(number) == unit.removal.round,
    }
    for fact in ", ".join(facts).split(", "):
        reader.check(fact, checks)
    told_heat = any(fact.startswith("heat") for fact in facts)
    reader.expect(told_heat == bool(unit.heat), f"the heat of unit {unit.id} is left unsaid")


def _check_damage(reader):
    """In each round, what a unit is said to have lost adds up to what it did lose."""
    told, ends = Counter(), reader.truth.ends
    for step in reader.page["steps"]:
        if step["kind"] in ("result", "loss"):
            told[step["round"], step["unit"]] += _points_told(step)
    for number in range(1, reader.truth.last_round + 1):
        for unit, before in ends[number - 1].items():
            now, reader.step = ends[number][unit], {"round": number}
            hidden = reader.truth.kind == "blind" and reader.is_enemy(unit)
            if hidden or not before.fights or (before.can.troops and not now.in_play):
                continue
            lost = sum(map(_points, before.locations)) - sum(map(_points, now.locations))
            said = told[number, unit]
            reader.expect(said == lost, f"unit {unit} lost {lost} points, and is told as {said}")


def _points_told(step):
    if not step.get("notes"):
        return sum(map(int, re.findall(r"loses (\d+) trooper", step["text"])))
    return sum(map(int, re.findall(r"(\d+) from", step["notes"][0])))


def _points(part):
    return part.armor + part.rear_armor + part.structure


def _is(words, code):
    return words in PARTS[code].split("|")


def _exploded(reader, unit, what):
    names = [blast.name for blast in reader.events(events.Explosion, unit)]
    return any(
        what == name or (what == "ammunition" and re.search("Ammo|Pods", name)) for name in names
    )


def _fallback(reader, step):
    reader.expect(step["text"].startswith("Princess plays"), step["text"])


_CHECKS = {
    "seen": _action,
    "decided": _action,
    "result": _result,
    "loss": _loss,
    "review": _review,
    "fallback": _fallback,
}
