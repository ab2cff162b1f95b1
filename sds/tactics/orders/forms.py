"""The orders as the manual shows them. The tests give SDS every example."""

from typing import NamedTuple

from sds.tactics.orders.manner import NOTCHES
from sds.tactics.orders.marching import MARCH


class Form(NamedTuple):
    examples: tuple[str, ...]
    meaning: str


FORMS = (
    Form(("go 0712 0815", "then 0920"), "Goes through the hexes in turn, then fights on."),
    Form(("hold 0712", "stop"), "Takes the hex, or the ground that it stands on, and stays."),
    Form(
        ("move north", "move 3 hexes left"),
        f"Goes that way, for {MARCH} hexes unless you say, and holds there.",
    ),
    Form(("fall back", "fall back to 0712"), "Gives ground and holds. It stays on the map."),
    Form(("retreat", "flee north", "don't retreat"), "Leaves by that edge, or by its home edge."),
    Form(("follow me", "regroup on me"), "Keeps near your units, or the friend named."),
    Form(("escort the Griffin",), "Keeps close to that friend, on the enemy's side."),
    Form(("stay back",), "Keeps behind the rest of the team."),
    Form(("scout ahead",), "Finds the enemy, and watches it from long range."),
    Form(
        ("harass", "flank left", "advance to 0712", "charge", "dig in"),
        "Plays that [tactic](tactics.md) until told otherwise.",
    ),
    Form(("attack Atlas and Dragon", "attack 1220"), "Prefers those targets, or that building."),
    Form(("kill the Atlas",), "Goes for it, and shoots at it whenever it has a shot."),
    Form(("spare the Dragon", "don't shoot Bob"), "Does not attack that unit, or that player."),
    Form(("no quarter",), "Fires on enemies even as they withdraw."),
    Form(("hold fire", "open fire"), "Makes no attack until told to, or given a target."),
    Form(
        ("shell 0825", "shell 0825 once", "end fire mission"),
        "Its artillery fires on the hex, except while a friend is too near it.",
    ),
    Form(
        ("load", "pick up the battle armor"),
        "Carriers fetch SDS's troops, and keep them until told to unload.",
    ),
    Form(("unload", "drop the infantry at 0820"), "Carriers put all their passengers down."),
    Form(
        ("be more aggressive", "be careful", "spread out", "bravery 8"),
        f"Sets a [slider](#character). More or less is {NOTCHES} notches.",
    ),
    Form(("withdrawal on", "withdrawal off"), "Sets whether crippled units leave."),
    Form(("move on", "cancel"), "The first drops where it was sent, and the second every order."),
    Form(("status", "where is the Locust?", "help"), "Answers within the chat box's six lines."),
    Form(
        ("objective: hold 0815", "objectives"),
        "Takes an [objective](objectives.md), or says how they stand.",
    ),
)
