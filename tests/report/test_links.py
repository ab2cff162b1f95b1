"""Every link between the manual's pages leads to a file, and to a heading that is in it."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def anchors(page):
    """The headings' addresses, as GitHub makes them."""
    found = tokens(page)
    titles = (
        found[at + 1].content for at, token in enumerate(found) if token.type == "heading_open"
    )
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def dead_links(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    for link in filter(None, (child.attrGet("href") or child.attrGet("src") for child in inline)):
        parts = urlsplit(link)
        target = page.parent / unquote(parts.path) if parts.path else page
        if parts.scheme:
            continue
        if not target.exists() or (parts.fragment and parts.fragment not in anchors(target)):
            yield link


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_link_is_dead(page):
    assert list(dead_links(page)) == []


def test_a_missing_page_picture_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# `sds` here\n[a](gone.md) ![b](gone.png) [c](#gone) [d](page.md#sds-here)")
    assert list(dead_links(page)) == ["gone.md", "gone.png", "#gone"]
