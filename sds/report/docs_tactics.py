"""The pages on tactics and on orders, from the definitions that play."""

from sds.formations.order import ORDER, Offered
from sds.phrases import series
from sds.report.docs_markdown import page, paragraph, table
from sds.tactics import instructions, princess, situations
from sds.tactics.play import Play
from sds.tactics.plays import PLAYBOOK


def tactics_page() -> str:
    return page(
        "Tactics",
        paragraph(
            "A tactic is a goal for a force, and factors on the weights of the one scorer that all "
            "tactics share. A force's standing tactic is its [formation's](formations.md) opening "
            "while three of its four units live, and `engage` afterwards. An [order](orders.md) "
            "replaces it until cancelled. A situation replaces it for "
            f"{situations.SHORTEST_DETOUR} to {situations.LONGEST_DETOUR} rounds, and "
            f"{situations.ROUNDS_TO_SETTLE} pass before another can. Each change is shown and "
            "recorded with its cause."
        ),
        paragraph(
            "No tactic stalls a game. A force that goes longer than its patience without a fight "
            "presses toward the enemy, harder each round. A signature is what shows in recorded "
            "games; [Figures](figures.md#tactics) gives each as measured."
        ),
        *(block for tactic, play in PLAYBOOK.items() for block in _tactic(tactic, play)),
    )


def _tactic(tactic: str, play: Play) -> tuple[str, ...]:
    openers = [p.formation.name for p in ORDER if isinstance(p, Offered) and p.opening == tactic]
    factors = [f"`{name}` {by:g}" for name, by in play.weights.items()]
    facts = {
        "Taken up when": play.cause,
        "Opening of": series(openers) + "." if openers else "",
        "Signature": play.signature,
        "Range sought": f"{play.sought_range.value.capitalize()}.",
        "Patience": f"{play.patience} round{'s' * (play.patience != 1)}.",
        "Factors": ", ".join(factors) + "." if factors else "",
    }
    listed = "\n".join(f"- **{name}:** {fact}" for name, fact in facts.items() if fact)
    return f"## `{tactic}`", paragraph(play.goal), listed


def orders_page() -> str:
    return page(
        "Orders",
        paragraph(
            "Write the bot's name and a colon in MegaMek's chat, then whom the order is for, then "
            "the order. Name one or more forces, or units by their ids or part of their names; "
            "with neither, the order is for the whole side. Hexes go by their printed numbers."
        ),
        "```\nSDS: Alpha flank left\nSDS: Griffin and Jenner follow me\nSDS: Baker hold 0712\n"
        "SDS: focus fire on Atlas\n```",
        table(("Order", "Also written", "Does"), map(_form, instructions.FORMS)),
        paragraph(
            "SDS acknowledges an order only for the units that will obey it. It names each that "
            "will not, with the reason: Princess plays it, it has no way there, or it is crippled "
            "and must withdraw. If none will, the old orders stand. Orders outlast a saved game. "
            "Only teammates, and players named with "
            "`sds play --commander`, are obeyed. A program gives the same orders through "
            "[`Instruct`](grpc.md)."
        ),
        "## Princess's commands",
        paragraph(
            "These are written as for her, as in `SDS: flee: 0`, and her abbreviations "
            "work too. Those since 0.50 are taken from MegaMek's source, and have not been "
            "tried on that version."
        ),
        table(
            ("Command", "Since", "What SDS does"),
            (
                (f"`{c.name}` {c.arguments}".strip(), c.since, _meaning(c))
                for c in princess.COMMANDS
            ),
        ),
        "## Princess's presets",
        table(
            ("`behavior`", "Orders"),
            ((name, series(f"`{o}`" for o in of)) for name, of in princess.PRESETS.items()),
        ),
        paragraph("Any other preset is a set of her sliders, which SDS lacks, and it says so."),
    )


def _form(form: instructions.Form) -> tuple[str, str, str]:
    usual, *others = form.phrases
    written = f"`{usual} {form.arguments}`".replace(" `", "`")
    return written, ", ".join(f"`{phrase}`" for phrase in others), form.meaning


def _meaning(command: princess.PrincessCommand) -> str:
    return command.meaning if command.orders else f'Answers: "{command.meaning}"'
