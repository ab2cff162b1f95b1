"""Tests that take the `megamek` fixture, or carry its marker, skip where MegaMek is absent."""

import pytest

from sds.megamek.install import MegaMekNotFoundError, find_installation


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


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "megamek" in item.fixturenames:
            item.add_marker(pytest.mark.megamek)
        elif item.get_closest_marker("megamek"):
            item.fixturenames.insert(0, "megamek")
