"""What is read from MegaMek is kept only while its source stays as it was."""

from contextlib import nullcontext
from types import SimpleNamespace

from sds.megamek.data import stock
from sds.megamek.installation.install import Installation


def test_a_design_or_board_is_read_again_when_its_file_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("SDS_CACHE_DIR", str(tmp_path / "cache"))
    installation = Installation(tmp_path, tmp_path / "MegaMek.jar", "0.49.13", "v49", 11)
    design = tmp_path / "userdata" / installation.units_folder / "mine.mtf"
    board = tmp_path / "data" / "boards" / "Glade.board"
    for file in (design, board, installation.jar):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("old")
    launches = []
    java = SimpleNamespace(unit=lambda _: design.read_bytes(), sheet=str.encode)
    jvm = SimpleNamespace(bridge=SimpleNamespace(arena=SimpleNamespace(Stock=java)))
    monkeypatch.setattr(stock, "launch", lambda _: launches.append(1) or nullcontext(jvm))

    def read():
        found = stock.read_stock(installation, ["Mine"], ["Glade"])
        return found.designs["Mine"], found.sheets["Glade"], len(launches)

    assert read() == read() == (b"old", b"old", 1)
    design.write_text("new")
    assert read() == (b"new", b"old", 2)
    board.write_text("new")
    assert read() == read() == (b"new", b"new", 3)
