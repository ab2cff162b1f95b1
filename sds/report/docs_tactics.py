"""The pages on tactics and on orders, from the definitions that play."""

from sds.formations.order import ORDER, Offered
from sds.phrases import series
from sds.planner.weights import Weights
from sds.report.docs_markdown import page, paragraph
from sds.tactics import situations
from sds.tactics.play import Play
from sds.tactics.plays import PLAYBOOK


def tactics_page() -> str:
    return page(
        "Tactics",
        paragraph(
            "A tactic is a goal for a force, and factors on the weights of the one scorer that all "
            "tactics share. Some also draw up a plan, with a place for each unit, which the battle "
            "report and `status` name. A force's standing tactic is its "
            "[formation's](formations.md) opening "
            "while three of its four units live, and `engage` afterwards. An [order](orders.md) "
            "replaces it until cancelled. A situation replaces it for "
            f"{situations.SHORTEST_DETOUR} to {situations.LONGEST_DETOUR} rounds, and "
            f"{situations.ROUNDS_TO_SETTLE} pass before another can. Each change is shown and "
            "recorded with its cause."
        ),
        paragraph(
            "A situation alone is not enough. SDS forecasts next round's fire from ranges, speed, "
            "gunnery and heat, and takes the tactic with the largest expected gain, if that is at "
            f"least {situations.LEAST_GAIN} point of damage a round."
        ),
        paragraph(
            "No tactic stalls a game. A force that goes longer than its patience without a fight "
            "presses toward the enemy, harder each round. So does one whose long shots decide "
            "nothing, or whose enemy is beaten. A signature is what shows in recorded "
            "games; [Figures](figures.md#tactics) gives each as measured."
        ),
        *(block for tactic, play in PLAYBOOK.items() for block in _tactic(tactic, play)),
    )


def _tactic(tactic: str, play: Play) -> tuple[str, ...]:
    openers = [p.formation.name for p in ORDER if isinstance(p, Offered) and p.opening == tactic]
    factors = [f"`{name}` {by:.2g}" for name, by in Weights.load().factors(tactic).items()]
    facts = {
        "Taken up when": play.cause,
        "Expected gain": play.trigger.reckoning if play.trigger else "",
        "Opening of": series(openers) + "." if openers else "",
        "Signature": play.signature,
        "Range sought": f"{play.sought_range.value.capitalize()}.",
        "Patience": f"{play.patience} round{'s' * (play.patience != 1)}.",
        "Factors": ", ".join(factors) + "." if factors else "",
    }
    listed = "\n".join(f"- **{name}:** {fact}" for name, fact in facts.items() if fact)
    return f"## `{tactic}`", paragraph(play.goal), listed
