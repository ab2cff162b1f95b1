"""The generated pages."""

from sds.formations.corpus import shipped_corpus
from sds.formations.derivation import drawn_batch, standings
from sds.formations.errata import load_errata
from sds.outputs import Output, begins_with
from sds.report.docs_chart import claims_chart
from sds.report.docs_formations import CHART, formations_page
from sds.report.docs_orders import orders_page
from sds.report.docs_scoring import scoring_page
from sds.report.docs_tactics import tactics_page

GENERATED_PAGE = Output(
    "a generated page",
    begins_with(r"<!-- Written by `sds docs`|<svg .*\n<title>What each formation satisfies and"),
)


def generated_pages() -> dict[str, str]:
    """Return each page's text, by file name."""
    corpus = shipped_corpus()
    lances = drawn_batch(corpus)
    fixed, greedy = standings(lances), standings(lances, greedy=True)
    return {
        "formations.md": formations_page(corpus, load_errata(), fixed, greedy),
        "tactics.md": tactics_page(),
        "scoring.md": scoring_page(),
        "orders.md": orders_page(),
        CHART: claims_chart(fixed, len(lances)),
    }
