"""The one table of column names, for rosters and plots alike."""

import re
import unicodedata
from collections.abc import Collection

TITLES = {
    "unit": "unit, unit name",
    "design": "design, mech, mek, battlemech, battlemek, mech name, mek name, omnimech, mech type, "
    "mech/vehicle, vehicle, machine, ship",
    "name": "name, full name",
    "chassis": "chassis, chassis name",
    "model": "model, variant, model name, model code, model number, config, configuration, "
    "version, var, model/variant, variant/config, designation",
    "quantity": "quantity, qty, count, amount, copies, how many, number of units, x",
    "number": "number, no, num, nr, n, #",
    "lance": "lance, lance name, lance #, lance no, lance number, star, star name, lance/star, "
    "level ii, platoon, squad, flight",
    "formation": "formation, formation name",
    "force": "force, force name, group, group name, detachment",
    "company": "company, company name, binary, trinary",
    "side": "side, team, side name, team name",
    "owner": "player, player name, owner, army, faction, house",
    "pilot": "pilot, pilot name, mechwarrior, mekwarrior, warrior, crew, pilot rating, callsign",
    "gunnery": "gunnery, gunnery skill, gun, gun skill, gunn, g, gs, gsr",
    "piloting": "piloting, piloting skill, pil, p, ps, psr, driving, driving skill, "
    "piloting/driving",
    "skills": "gunnery/piloting, g/p, gun/pil, gun/pilot, gunnery/pilot, skills, pilot skills, "
    "crew skills, skill level, experience",
    "skills_reversed": "piloting/gunnery, p/g, pil/gun, pilot/gun, pilot/gunnery, pilot/gunner",
    "pilot_skill": "pilot skill",
    "destroyed": "destroyed",
    # For turn orders.
    "bonus": "bonus, initiative bonus, init bonus, initiative, init, initiative modifier, "
    "init modifier, initiative mod, init mod, command bonus, modifier",
    "gunner": "gunner, gunner rating",
    "power": "power, total bv, adjusted bv, bv, bv2, battle value, power rating, power level, "
    "points, pts, adjusted pv, pv, point value",
    "weight": "weight, tons, tonnage, mass, weight class",
    "drive": "drive, run mp, run",
    "keywords": "keywords",
    "events": "events",
    "throttle": "throttle",
    "cannons": "cannons",
    "launchers": "launchers",
    "torpedoes": "torpedoes",
    # For plots.
    "start": "start, start hex, starting hex, from, position, hex",
    "facing": "facing, start facing, starting facing, heading, direction",
    "mode": "mode, move mode, movement mode, move type, movement type",
    "mp": "mp, movement points, move points",
    "path": "path, moves, movement, route, plot, steps, orders",
    "end": "end, end hex, ending hex, to, destination",
    "hexes": "hexes, hexes moved, distance",
    "heat": "heat",
    "tactics": "tactics, tactics roll",
    "weapons": "weapons",
    "arc": "arc, reaction arc",
    "change": "change",
    "divert": "divert",
    "on_reaction": "on reaction, reaction",
    "on_collision": "on collision, collision",
    "on_damage": "on damage",
}
"""Each column's titles. Where a table has two of them, the earlier one is used."""

_NOT_SPELLING = re.compile(r"[^\w#]|_")
_REMARK = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_LONGEST_TITLE = 60


def _key(title: str) -> str:
    letters = _NOT_SPELLING.sub("", unicodedata.normalize("NFKC", title).casefold())
    return letters or title.strip()


_MEANINGS = {
    _key(title): (column, rank)
    for column, titles in TITLES.items()
    for rank, title in enumerate(titles.split(", "))
}


def meaning(title: str, wanted: Collection[str]) -> tuple[str, int] | None:
    """The column that a title names, if it is a wanted one, and the title's rank among its own.

    Case, punctuation, a plural and a remark in brackets make no difference, unless the remark
    gives the order of two skills, as in "Skills (P/G)".
    """
    if len(title) > _LONGEST_TITLE:
        return None
    for remark in _REMARK.findall(title):
        if (found := _MEANINGS.get(_key(remark))) and found[0].startswith("skills"):
            return found if found[0] in wanted else None
    key = _key(_REMARK.sub("", title))
    found = _MEANINGS.get(key)
    if not found and len(key) > 2:
        found = _MEANINGS.get(key.removesuffix("s")) or _MEANINGS.get(f"{key}s")
    return found if found and found[0] in wanted else None
