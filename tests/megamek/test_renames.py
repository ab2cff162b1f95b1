import zipfile

import pytest

from sds.errors import SdsError
from sds.megamek.building.renames import read_renames, respell

TABLE = {"Mech": "Mek", "Packet.getCommand": "command"}
FILE = "# old    new\nMech     Mek\n\nPacket.getCommand\tcommand  # a record’s accessor\n"  # noqa: RUF001


@pytest.fixture
def respelt(tmp_path):
    """Respells a source for a jar that holds only these classes."""

    def run(source, classes, table=TABLE):
        jar = tmp_path / "MegaMek.jar"
        with zipfile.ZipFile(jar, "w") as archive:
            for path in classes:
                archive.writestr(f"megamek/{path}.class", b"")
        return respell({"A.java": source}, table, jar)["A.java"]

    return run


@pytest.mark.parametrize(
    ("imported", "classes", "found"),
    [
        ("common.Game", ["common/game/Game"], "common.game.Game"),
        ("common.Game", ["common/Game", "common/game/Game"], "common.Game"),
        ("common.Game", ["client/Game", "common/game/Game"], "common.game.Game"),
        ("common.Game", ["common/a/b/Game", "common/game/Game"], "common.game.Game"),
        ("common.Game", ["common/Board$Game", "common/game/old/Game"], "common.game.old.Game"),
        ("common.Path.Step", ["common/moves/Path", "common/enums/Step"], "common.enums.Step"),
        ("common.Path.Step", ["common/moves/Path$Step"], "common.moves.Path.Step"),
        ("common.Mech", ["common/units/Mek"], "common.units.Mek"),
        ("common.Mech", ["common/Mech", "common/units/Mek"], "common.Mech"),
        ("common.Gone", ["common/Game"], "common.Gone"),
    ],
)
def test_an_import_follows_its_class(respelt, imported, classes, found):
    source = respelt(f"import megamek.{imported};", classes)
    assert source == f"import megamek.{found};"


def test_a_full_name_settles_which_class_is_meant(respelt):
    classes = ["common/game/Game", "rules/Game"]
    source = respelt("import megamek.common.Game;", classes, {"Game": "megamek.rules.Game"})
    assert source == "import megamek.rules.Game;"


def test_a_class_is_renamed_only_as_a_whole_name_outside_strings(respelt):
    body = '\n{0} a = ({0}) b.Mech(MechBay.of("a \\" Mech"), {0}::new);'
    source = respelt("import megamek.common.Mech;" + body.format("Mech"), ["common/units/Mek"])
    assert source == "import megamek.common.units.Mek;" + body.format("Mek")


def test_a_class_of_the_same_name_from_elsewhere_is_left_alone(respelt):
    source = "import sds.wire.Mech;\nMech a;"
    assert respelt(source, ["common/units/Mek"]) == source


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    (tmp_path / "renames.txt").write_text(FILE, encoding, newline=newline)
    assert read_renames(tmp_path / "renames.txt") == TABLE


@pytest.mark.parametrize("row", ["Mech", "Mech Mek Mec", "Mech.a b.c", "Mech.a b();", "a.b.c d"])
def test_a_row_that_is_no_rename_is_refused_by_its_line(tmp_path, row):
    (tmp_path / "renames.txt").write_text(f"Mech Mek\n{row}\n")
    with pytest.raises(SdsError, match=r"Line 2 of .*renames\.txt is not a rename"):
        read_renames(tmp_path / "renames.txt")
