"""Shared fixtures.

Tests that take the `megamek` fixture, or carry its marker, skip where MegaMek is absent.
"""

import io
import signal
import sys
from typing import NamedTuple

import pytest

from sds.cli.main import main
from sds.megamek.installation.install import MegaMekNotFoundError, find_installation


@pytest.fixture(scope="session", autouse=True)
def _private_settings(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDS_CONFIG_DIR", str(tmp_path_factory.mktemp("settings")))
        patch.setenv("SDS_DATA_DIR", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def megamek(_private_settings):
    """The installed MegaMek. One that is present but unusable fails, and does not skip."""
    try:
        return find_installation()
    except MegaMekNotFoundError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def real_service():
    from sds.service.server import running_service

    with running_service() as address:
        yield address


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def sds(monkeypatch, capsys, tmp_path):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "argv", ["sds", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        with pytest.raises(SystemExit) as ended:
            main()
        return Ran(ended.value.code, *capsys.readouterr())

    on_ctrl_c = signal.getsignal(signal.SIGINT)
    yield run
    signal.signal(signal.SIGINT, on_ctrl_c)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "megamek" in item.fixturenames:
            item.add_marker(pytest.mark.megamek)
        elif item.get_closest_marker("megamek"):
            item.fixturenames.insert(0, "megamek")
