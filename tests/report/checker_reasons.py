"""Checks the reasons for an order against their table, and what the unit was offered."""

import re
from collections import Counter

from sds.report.reasons import meaning
from tests.report.reading import ids

TIE, ROUNDING = 0.002, 0.001


def check_choices(reader, step, played):
    """The chosen order's label names the units that its heading does, and no two are alike."""
    labels = [reader.coded(choice["summary"]) for choice in step["choices"]]
    heading = reader.coded(step["text"]).partition(" (MegaMek refused")[0]
    reader.expect(set(ids(labels[0])) == set(ids(heading)[1:]), f"it chose to {labels[0]}")
    reader.expect(len(set(labels)) == len(labels), f"two choices are alike in {labels}")
    *_, actor = played
    offered = {option.shot.target for option in (*actor.shots, *actor.flipped_shots)}
    offered |= {strike.target for strike in actor.strikes} | {*actor.spottable}
    for label, choice in zip(labels, step["choices"], strict=True):
        attack = step["phase"] != "movement"
        reader.expect(not attack or set(ids(label)) <= offered, f"it could not {label}")
        reader.expect(set(choice["targets"]) <= set(ids(label)), f"the map does not show {label}")
        reader.expect(not label.startswith("stand in"), label)


def check_reason(reader, step):
    choices = step["choices"]
    table = [{name: round(value, 3) for name, value in choice["terms"]} for choice in choices]
    scores = [choice["score"] for choice in choices]

    def leads(better, worse, phrases):
        names = {meaning(n, step["phase"]).phrase: n for row in table for n in row}
        first, _, second = phrases.partition(" and ")
        told = [phrases] if phrases in names else [first, second]
        if phrases == "gains a little in several ways":
            return scores[better] > scores[worse]
        return all(
            phrase in names
            and table[better].get(names[phrase], 0) > table[worse].get(names[phrase], 0)
            for phrase in told
        )

    def tied(*numbers):
        return all(abs(scores[0] - scores[int(n) - 1]) < TIE + ROUNDING for n in numbers)

    def rival(number, phrases, verdict):
        other = int(number) - 1
        verdicts = {
            "but that counts for less": scores[0] > scores[other],
            "and is about as good": tied(number),
            "and scores more": scores[other] > scores[0],
        }
        return leads(other, 0, phrases) and verdicts[verdict]

    checks = {
        r"Compared with choice (\d), it (.+)": lambda n, phrases: leads(0, int(n) - 1, phrases),
        r"Choice (\d) is about as good": tied,
        r"Choices (\d) and (\d) are about as good": tied,
        r"All are about as good": lambda: tied(*range(1, len(scores) + 1)),
        r"Choice (\d) (.+), ((?:but|and) .+)": rival,
        r"Attacking is worth (?:a little )?more than not, which scores 0": lambda: scores[0] >= 0,
        r"It had no (?:other choice|shot worth weighing|blow worth weighing)": lambda: (
            len(scores) == 1
        ),
        r"It can neither move nor fire": lambda: step["text"].endswith("ejects"),
        r"It has reached the edge by which it is to leave": lambda: "leaves" in step["text"],
        r"SDS leaves a pilot on foot where they landed": lambda: "stays in" in step["text"],
    }
    for sentence in step["why"].removesuffix(".").split(". "):
        reader.check(sentence, checks)


def check_unfired(reader, step, played):
    """Every gun is either fired or given a reason, which is true of one of that name."""
    if step["phase"] != "firing":
        return
    order, unit, actor = played
    offers = actor.flipped_shots if order.flip_arms else actor.shots
    idle = [gun for gun in unit.weapons if gun.id not in {shot.weapon for shot in order.shots}]
    primary = order.shots[0].target if order.shots else None
    told = Counter()
    for line in step.get("unfired", ()):
        listed, _, reason = line.rpartition(": ")
        told += reader.weapons(listed)
        for name, count in reader.weapons(listed).items():
            guns = [gun for gun in idle if gun.name == name]
            true_of = sum(_is_so(reader, reason, gun, order, unit, offers, primary) for gun in guns)
            reader.expect(true_of >= count, line)
    every = Counter(gun.name for gun in idle)
    reader.expect(told <= every if unit.can.squad else told == every, f"of {every}, {told} is told")


def _is_so(reader, reason, gun, order, unit, offers, primary):
    options = [option for option in offers if option.shot.weapon == gun.id]
    at_primary = [option for option in options if primary in (None, option.shot.target)]
    aim = unit.at.aim if order.aim is None else order.aim
    fired = [each for each in unit.weapons if each.id in {shot.weapon for shot in order.shots}]
    if found := re.fullmatch(r"needs (\d+), and (.+)", reason):
        loads = [gun.loads[option.shot.load] for option in at_primary]
        hot = bool(unit.heat) and any(load.heat for load in loads)
        fed = any(load.rounds is not None for load in loads)
        needed = min((max(option.to_hit, 2) for option in at_primary), default=None)
        return (needed, hot, fed) == (int(found[1]), "heat" in found[2], "ammunition" in found[2])
    return {
        "out of action or out of ammunition": not gun.loads,
        "no known enemy in range": not options and not _in_range(reader, gun, unit),
        "no line of fire, or needs over 12": not options and bool(gun.loads),
        "its crew is stunned": bool(unit.internals and unit.internals.vehicle)
        and unit.internals.vehicle.stunned_rounds > 0,
        "no shot at this target": bool(options) and not at_primary,
        "out of arc with this twist": all(aim not in option.aims for option in at_primary),
        "not allowed with the rest of this attack": unit.can.squad
        and any(_goes_alone(each) for each in (gun, *fired)),
        "it could hit the troops that swarm its target": not order.shots
        and all(_is_swarmed(reader, option.shot.target) for option in options),
        "held back while it spots": order.spot is not None and not order.shots,
    }.get(reason, False)


def _is_swarmed(reader, target):
    return "swarmed" in reader.truth.ends[reader.step["round"] - 1][target].traits


def _goes_alone(gun):
    return gun.location == "FGUN" or gun.name in ("Leg Attack", "Swarm Mek")


def _in_range(reader, gun, unit):
    poses, _ = reader.state()
    reach = max((load.long_range for load in gun.loads), default=0)
    places = (pose for number, pose in poses.items() if pose and reader.is_enemy(number))
    return any(unit.at.hex.distance(type(unit.at.hex)(*pose[:2])) <= reach for pose in places)
