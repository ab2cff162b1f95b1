"""The page on scoring terms and weights, from the definitions that play."""

from sds.planner.terms import EXCHANGE_TERMS, POSITION_TERMS, TERMS
from sds.planner.weights import MEANINGS, Weights
from sds.report.docs_markdown import page, paragraph, table


def scoring_page() -> str:
    weights = Weights.load()

    def terms(names: list[str]) -> str:
        rows = ((f"`{name}`", f"{weights[name]:g}", _description(name)) for name in names)
        return table(("Term", "Weight", "What it counts"), rows)

    return page(
        "How a move is scored",
        paragraph(
            "SDS gives every move that a unit could make a score, and takes the highest. The score "
            "is the sum of the terms below, each multiplied by its weight. A [tactic](tactics.md) "
            "multiplies some of the weights by factors of its own. `sds explain` and the battle "
            "report show these terms for each move."
        ),
        paragraph(
            "The weights are in `data/weights.json`, and most are [fitted](dev/tuning.md). "
            "To try others without "
            "changing that file, copy it and give the copy to `sds arena --bot sds:weights=FILE`. "
            "A weight that the copy leaves out keeps the value shown here."
        ),
        "## This round's fighting",
        paragraph("These are counted in Meks: 1 is a whole enemy destroyed."),
        terms(list(EXCHANGE_TERMS)),
        "## Where the move ends",
        paragraph(
            "These are counted in usual rounds of one unit's fire, so that the same weights suit "
            "light and heavy forces."
        ),
        terms(list(POSITION_TERMS)),
        "## Other weights",
        table(
            ("Weight", "Value", "Meaning"),
            ((f"`{name}`", f"{weights[name]:g}", meaning) for name, meaning in MEANINGS.items()),
        ),
    )


def _description(name: str) -> str:
    term = TERMS[name]
    return term.description + " Only tactics that name it use it." * term.by_tactic
