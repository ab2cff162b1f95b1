"""A real browser, for the tests of the pages."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

QUIET = [
    f"--{flag}"
    for flag in (
        "disable-gpu",
        "disable-quic",
        "no-first-run",
        "disable-background-networking",
        "disable-component-update",
        "disable-sync",
    )
]


@pytest.fixture(scope="session")
def browser_program():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    return program or pytest.skip("Chromium is not on the path")


@pytest.fixture(scope="package")
def browser(browser_program):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=browser_program,
            args=QUIET,
            chromium_sandbox=os.name == "nt" or os.geteuid() != 0,
        )


@pytest.fixture
def page(browser):
    """A tab that must log no error, and ask for nothing but the files that it is sent to."""
    tab, errors, requests = browser.new_page(viewport={"width": 1280, "height": 800}), [], []
    tab.set_default_timeout(120_000)
    tab.on("console", lambda message: message.type == "error" and errors.append(message.text))
    tab.on("pageerror", lambda error: errors.append(str(error)))
    tab.on("request", lambda request: request.is_navigation_request() or requests.append(request))
    yield tab
    tab.close()
    assert (errors, requests) == ([], [])


@pytest.fixture
def show(page, sds, tmp_path):
    """Opens a recording's report."""

    def opened(recording, coach="--no-coach"):
        assert sds("report", recording, "-o", "game.html", coach).status == 0
        page.goto((tmp_path / "game.html").as_uri())
        return page

    return opened
