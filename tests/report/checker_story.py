"""Checks the head of a report: names, result, turning points, tactics and objectives."""

import re

from sds.battle.state import Phase
from sds.model import events
from tests.report.reading import IDS, ids

SIDE = r"(Blue and Green|Blue|Red|the enemy)"
HOLDING = r"(\d+)(?: units?)? worth ([\d,]+)(?: Battle Value)?"


def check_story(reader):
    reader.step = {"round": reader.truth.last_round}
    for check in (_names, _ending, _turning_points, _tactics, _objectives):
        check(reader)


def _side(name):
    return int(not name.startswith("Blue"))


def _units(reader, name, number):
    owner = ("Blue", "Red")[_side(name) if name != "the enemy" else 1 - reader.side]
    return [u for u in reader.truth.ends[number].values() if u.owner == owner and u.fights]


def _names(reader):
    units, last = reader.page["units"], reader.truth.ends[reader.truth.last_round]
    tokens = [(u["side"] == "enemy", u["mark"]) for u in units.values() if u["kind"] != "pilot"]
    reader.expect(len({unit["name"] for unit in units.values()}) == len(units), "names are shared")
    reader.expect(len(set(tokens)) == len(tokens), f"two of {tokens} are alike")
    for number, unit in units.items():
        if unit["kind"] != "pilot":
            reader.expect(last[number].name.partition(" #")[0] in unit["name"], unit["name"])
        elif machine := [n for n, u in units.items() if unit["name"] == f"Pilot of {u['name']}"]:
            reader.expect(machine[0] == _ejected(reader.truth)[number], unit["name"])
    told = {step["unit"] for step in reader.page["steps"] if step["kind"] == "loss"}
    lost = {event.what.unit for event in reader.truth.events if isinstance(event.what, events.Kill)}
    reader.expect(
        told <= lost if reader.truth.kind == "blind" else told == lost, f"{told} are lost"
    )


def _ejected(truth):
    """By pilot, the machine. The model numbers its pilots in the order in which they eject."""
    found, kills = {}, [e for e in truth.events if isinstance(e.what, events.Kill)]
    explosions = [e for e in truth.events if isinstance(e.what, events.Explosion)]
    for number in range(1, truth.last_round + 1):
        earlier = truth.ends[number - 1]
        blasts = {e.what.unit for e in explosions if e.round == number}
        lost = [e.what for e in kills if e.round == number]
        left = [kill.unit for kill in lost if kill.cause == "pilot ejected" or kill.unit in blasts]
        for pilot in (unit for unit in truth.ends[number].values() if unit.id not in earlier):
            own = [n for n in left if earlier[n].owner == pilot.owner and earlier[n].can.upright]
            places = {n: truth.stances.get((number, n), {earlier[n].at}) for n in own}
            near = [n for n in own if any(at.hex.distance(pilot.at.hex) <= 1 for at in places[n])]
            found[pilot.id] = next(iter(near or own), None)
            left = [n for n in left if n != found[pilot.id]]
    return found


def _ending(reader):
    truth, page, last = reader.truth, reader.page, reader.truth.last_round

    def holds(name, count, value, number=last):
        left = [unit for unit in _units(reader, name, number) if unit.in_play]
        return (count, value) == (str(len(left)), f"{sum(unit.battle_value for unit in left):,}")

    def routed(name, fled, number):
        units = _units(reader, name, last)
        withdrew = sum(
            unit.removal and unit.removal.cause == "retreated" for unit in units if unit.removal
        )
        return not any(u.in_play for u in units) and (int(fled or 0), int(number)) == (
            withdrew,
            last,
        )

    def verdict(name, words, how):
        score = {"beat": 1, "drew with": 0.5, "lost to": 0}[words]
        both = all(any(u.in_play for u in _units(reader, n, last)) for n in ("Blue", "Red"))
        rightly = {" on points": both, " on objectives": bool(truth.objectives), None: True}[how]
        return truth.scores[_side(name)] == score and rightly

    def behind(name, share):
        ours, theirs = (
            sum(unit.battle_value for unit in _units(reader, side, 0))
            for side in (name, "Red" if name != "Red" else "Blue")
        )
        return f"{100 * ours / theirs:.0f}" == share

    checks = {
        rf"{SIDE} (beat|drew with|lost to) (?:{SIDE[1:-1]})( on points| on objectives)?": verdict,
        r".+ against .+, stopped with no victor": lambda: truth.kind == "blind",
        rf"{SIDE} (?:lost \d+, withdrew (\d+) and )?had no unit left in round (\d+)": routed,
        r"The game was (?:stopped|awarded to .+?)\D* in round (\d+)\D*": lambda n: int(n) == last,
        r"Both sides lost their last units in round (\d+)": lambda n: truth.scores == (0.5, 0.5),
        rf"{SIDE} was declared the victor, .+": lambda name: truth.scores[_side(name)] == 1,
        r"Under double blind SDS could not see all that .+ had": lambda: truth.kind == "blind",
        rf"{SIDE} had {HOLDING}": holds,
        rf"{SIDE}(?: fielded)? {HOLDING}": lambda *told: holds(*told, number=0),
        r"SDS played (\w+)": lambda name: _side(name) == reader.side,
        rf"{SIDE} began behind, with (\d+)% of the other's strength": behind,
    }
    told = f"{page['ending']['headline']}. {page['ending']['reason']} {page['lineUp']}"
    for sentence in re.split(r"\. |, and (?=Blue|Red)", told.removesuffix(".")):
        reader.check(sentence, checks)


def _turning_points(reader):
    """Each sentence is one that the round's steps hold, and so has been checked."""
    for point in reader.page["turningPoints"]:
        steps = [step for step in reader.page["steps"] if step["round"] == point["round"]]
        texts = {step["text"] for step in steps}
        losses = sum(step["kind"] == "loss" for step in steps)
        told = point["text"].removesuffix(".").split(". ")
        checks = {
            r"The round's other losses come to (\d+)": lambda more, told=told, losses=losses: (
                int(more) + sum(" is " in each or "leaves" in each for each in told) >= losses
            ),
            "(.+)": texts.__contains__,
        }
        for sentence in told:
            reader.check(sentence, checks)
        reader.expect(
            reader.page["steps"][point["step"]]["text"] == told[0], f"{point} links amiss"
        )


def _tactics(reader):
    truth, tactics = reader.truth, {}
    for change in reader.page["changes"]:
        reader.step = reader.page["steps"][change["step"]]
        number, force = reader.step["round"], change["before"].partition(" ")[0]
        if "tactic" not in change:
            lost = ids(reader.coded(change["before"]))
            gone = {
                unit.id
                for unit in truth.ends[number].values()
                if unit.removal and unit.force == force and not reader.is_enemy(unit.id)
            }
            reader.expect(len(lost) > 1 and set(lost) <= gone, change["before"])
            continue
        _change(reader, change, force, tactics.get(force))
        tactics[force] = change["tactic"]


def _change(reader, change, force, earlier):
    truth, number = reader.truth, reader.step["round"]
    start = truth.ends[max(number - 1, 0)]
    members = [u for u in start.values() if u.force == force and not reader.is_enemy(u.id)]

    def crippled(names):
        return any(
            "crippled" in truth.ends[r][n].traits for n in ids(names) for r in (number - 1, number)
        )

    def idle(rounds):
        """No volley of those rounds needed 5 or less for a gun that does 5 or more to a machine."""
        return not any(
            option.to_hit <= 5 and start[shot.target].can.upright
            for (when, phase, unit), played in truth.orders.items()
            if phase is Phase.FIRING and number - int(rounds) <= when < number
            if unit in [member.id for member in members]
            for order, seen, actor in played
            for shot in order.shots
            for option in actor.shots
            if option.shot == shot
            if min(next(g for g in seen.weapons if g.id == shot.weapon).loads[shot.load].damage)
            >= 5
        )

    def within_reach(gain):
        left = (
            sum(p.armor + p.rear_armor + p.structure for p in unit.locations)
            for unit in start.values()
            if unit.in_play and reader.is_enemy(unit.id)
        )
        return int(gain) <= sum(left)

    def hot(heat):
        levels = [unit.heat.level for unit in members if unit.heat]
        return min(levels) <= int(heat) <= max(levels)

    checks = {
        r"the opening of .+|it has no formation": lambda: earlier is None,
        r"its (?:spell|order) of (\w+)(?: contact)? has ended": lambda tactic: tactic == earlier,
        r"its formation was disabled in round (\d+)": lambda when: any(
            unit.removal and unit.removal.round == int(when)
            for unit in truth.ends[number].values()
            if unit.id in [member.id for member in members]
        ),
        rf"{IDS} is crippled with an enemy near": crippled,
        r"it has had only poor shots or none for (\d+) rounds": idle,
        r"it expects to gain (\d+) damage a round": within_reach,
        r".+ objective is to .+|its part in the objective is over": lambda: truth.objectives,
        r"its Meks average heat (\d+)": hot,
        r"its mission is to leave by .+|all its units are crippled, .+": lambda: (
            truth.kind == "retreat"
        ),
        r"it is outweighed two to one, with friends elsewhere": lambda: truth.kind == "allies",
    }
    for cause in reader.coded(change["after"].removeprefix(": ")).split(", and "):
        reader.check(cause, checks)


def _objectives(reader):
    """Those of `seeded_games`: Blue's to destroy a unit, and Red's to hold a place."""
    truth, lines = reader.truth, reader.page["objectives"]
    reader.expect(len(lines) == len(truth.objectives), f"the objectives are {lines}")
    for line, objective in zip(lines, truth.objectives, strict=False):
        holder = "Blue" if objective.ours else "Red"
        reader.expect(line["aim"].startswith(f"{holder}: "), line["aim"])
        reader.expect(ids(reader.coded(line["aim"])) == [*objective.units], line["aim"])
        for number, words in line["rounds"]:
            have, need = _tally(reader, objective, number), objective.count or 1
            walkover = number == truth.last_round and not all(
                any(unit.in_play for unit in _units(reader, side, number))
                for side in ("Blue", "Red")
            )
            checks = {
                r"(\d+) of (\d+)": lambda *told, true=(have, need): tuple(map(int, told)) == true,
                r"met in round \d+": lambda met=have >= need or walkover: met,
                r"failed in round \d+": lambda failed=have < need: failed,
            }
            reader.check(words, checks)
        verdict = line["rounds"][-1][1].replace(" in round", " it in round")
        reader.expect(line["verdict"] == f"{holder} {verdict}.", line["verdict"])


def _tally(reader, objective, number):
    ends = reader.truth.ends
    if objective.units:
        return sum(not ends[number][unit].in_play for unit in objective.units)

    def inside(side, when):
        units = _units(reader, side, when)
        return sum(unit.on_board and unit.at.hex in objective.areas[0] for unit in units)

    return sum(inside("Red", when) > inside("Blue", when) for when in range(1, number + 1))
