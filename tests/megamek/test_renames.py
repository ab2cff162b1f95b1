import zipfile

import pytest

from sds.megamek.renames import read_renames, respell

TABLE = """
# old               new
Mech                Mek
Packet.getCommand   command  # a record's accessor
"""


@pytest.fixture
def respelt(tmp_path):
    """Respells a source for a jar whose classes hold only these names."""

    def run(source, classes, table=TABLE):
        jar = tmp_path / "MegaMek.jar"
        with zipfile.ZipFile(jar, "w") as archive:
            for path, names in classes.items():
                pool = (b"\x01" + len(name).to_bytes(2) + name.encode() for name in names)
                archive.writestr(f"megamek/{path}.class", b"".join(pool))
        return respell({"A.java": source}, read_renames(table), jar)["A.java"]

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
    source = respelt(f"import megamek.{imported};", dict.fromkeys(classes, ()))
    assert source == f"import megamek.{found};"


def test_a_full_name_settles_which_class_is_meant(respelt):
    classes = dict.fromkeys(["common/game/Game", "rules/Game"], ())
    source = respelt("import megamek.common.Game;", classes, "Game megamek.rules.Game")
    assert source == "import megamek.rules.Game;"


def test_a_class_is_renamed_only_as_a_whole_name_outside_strings(respelt):
    body = '\n{0} a = ({0}) b.Mech(MechBay.of("a \\" Mech"), {0}::new);'
    source = respelt("import megamek.common.Mech;" + body.format("Mech"), {"common/units/Mek": ()})
    assert source == "import megamek.common.units.Mek;" + body.format("Mek")


def test_a_class_of_the_same_name_from_elsewhere_is_left_alone(respelt):
    source = "import sds.wire.Mech;\nMech a;"
    assert respelt(source, {"common/units/Mek": ()}) == source


@pytest.mark.parametrize(
    ("declared", "called"),
    [(["command", "getCommands"], "command"), (["command", "getCommand"], "getCommand")],
)
def test_a_member_is_renamed_once_its_class_has_lost_it(respelt, declared, called):
    source = "int getCommand = a.{0}() + f(Packet::{0}) + a.getCommandLine();"
    classes = {"common/net/Packet": declared}
    assert respelt(source.format("getCommand"), classes) == source.format(called)
