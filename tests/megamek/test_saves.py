"""A hosted game's saves outlast its server."""

import gzip
import os
import re
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest

from sds.megamek.play.connection import connect
from sds.megamek.play.plan import Plan
from sds.megamek.running.jvm import SHORT_LIVED, launch
from sds.megamek.running.saves import keeping_saves
from sds.megamek.running.server import open_server


def test_no_server_replaces_another_s_autosave(tmp_path, monkeypatch):
    monkeypatch.setenv("SDS_DATA_DIR", str(tmp_path / "data"))

    def server(name):
        (tmp_path / name).mkdir()
        return keeping_saves(SimpleNamespace(directory=tmp_path / name))

    def autosave(name):
        (tmp_path / name / "savegames" / "autosave.sav.gz").write_text(name)

    with server("first"), server("beside"):
        autosave("first")
        autosave("beside")
    with server("next"):
        autosave("next")
    kept = (file.read_text() for file in (tmp_path / "data").rglob("*.sav.gz"))
    assert sorted(kept) == ["beside", "first", "next"]


@pytest.mark.parametrize("crash", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_what_a_player_saves_in_sds_host_can_be_loaded_afterwards(
    megamek, real_service, tmp_path, crash
):
    command = [sys.executable, "-m", "sds", "host", "--port", "0"]
    environment = os.environ | {"SDS_DATA_DIR": str(tmp_path)}
    save = tmp_path / "savegames" / "mygame.sav.gz"
    with (
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as host,
        launch(megamek, flags=SHORT_LIVED) as jvm,
    ):
        try:
            port = int(re.search(r":(\d+) with", host.stdout.readline())[1])
            assert str(save.parent) in host.stdout.readline()
            guest = connect(jvm, Plan("127.0.0.1", port, "Anna", real_service))
            guest.seat.command("/save mygame")
            deadline = time.monotonic() + 60
            while not any("Game saved" in event["text"] for event in guest.events()):
                assert time.monotonic() < deadline
        finally:
            if crash:
                for process in psutil.Process(host.pid).children(recursive=True):
                    process.kill()
                host.kill()
            else:
                host.terminate()
        assert crash or str(save.parent) in host.communicate()[0]
        host.wait()
        guest.seat.die()
        assert b"Anna" in gzip.decompress(save.read_bytes())
        with open_server(jvm) as server:
            server.load(save)
            assert "Anna" in server.state().players
