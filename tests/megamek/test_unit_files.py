"""Units in the external user folder of MegaMek 0.50 and later, with a stand-in for the JVM."""

from xml.sax.saxutils import quoteattr

import pytest
from defusedxml import ElementTree

from sds.megamek.data.unit_files import unit_files
from sds.megamek.data.unit_index import unit_index
from sds.megamek.installation.install import Installation


@pytest.fixture
def installation(tmp_path, monkeypatch):
    monkeypatch.setenv("SDS_CACHE_DIR", str(tmp_path / "cache"))
    home = tmp_path / "MegaMek"
    for name in ("data/mekfiles/units.zip", "mmconf/log4j2.xml", "MegaMek.jar"):
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).touch()
    return Installation(home, home / "MegaMek.jar", "0.50.12", "v50", 17)


def choose_user_folder(installation, named, encoding="utf-8"):
    (installation.home / "mmconf" / "clientsettings.xml").write_text(
        '<?xml version="1.0"?>\r\n<MegaMekSettings><store name="ClientSettings">'
        f'<preference name="UserDir" value={quoteattr(named)}/></store></MegaMekSettings>',
        encoding,
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("relative", [False, True])
def test_a_new_unit_in_the_external_folder_is_indexed(installation, tmp_path, relative, encoding):
    external = tmp_path / "Zoé's Meks & tanks"
    external.mkdir()
    choose_user_folder(installation, f"../{external.name}" if relative else str(external), encoding)
    seen = []

    def load_units(folder):
        settings = ElementTree.parse(folder / "mmconf" / "clientsettings.xml")
        named = settings.find("store/preference").get("value")
        seen.append(named and (folder / named).resolve())

    before = unit_index(installation, load_units)
    (external / "camouflage.png").touch()
    assert unit_index(installation, load_units) == before
    (external / "Mine.MTF").touch()
    assert unit_index(installation, load_units) != before
    assert seen == ["", external.resolve()]


@pytest.mark.parametrize("named", ["", " ", "since deleted"])
def test_a_blank_or_missing_external_folder_adds_nothing(installation, named):
    choose_user_folder(installation, named)
    assert [file.name for file in unit_files(installation)] == ["units.zip"]


def test_damaged_client_settings_are_passed_over_as_megamek_does(installation):
    (installation.home / "mmconf" / "clientsettings.xml").write_text("<MegaMekSettings><sto")
    assert [file.name for file in unit_files(installation)] == ["units.zip"]
