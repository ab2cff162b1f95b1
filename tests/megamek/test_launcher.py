import json
import plistlib
import re
import subprocess
import sys

import pytest

from sds.errors import SdsError
from sds.megamek.installation.launcher import write_icon, write_launcher

OPTIONS = ["--name", "Zoë's $HOME & 100% `bot`"]


def test_a_launcher_passes_its_options_as_typed(tmp_path, monkeypatch):
    folder = tmp_path / "Jeux vidéo"
    (folder / "sds").mkdir(parents=True)
    (folder / "sds" / "__init__.py").touch()
    (folder / "sds" / "__main__.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    monkeypatch.chdir(folder)
    file = write_launcher(tmp_path, OPTIONS, "win32" if sys.platform == "win32" else "darwin")
    answer = subprocess.run([file], input=b"\n", capture_output=True, cwd=tmp_path)
    assert json.loads(answer.stdout.splitlines()[0]) == ["play", *OPTIONS]


def test_a_batch_file_does_not_spell_out_the_user_s_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("USERPROFILE", "C:\\Users\\美咲")
    file = write_launcher(tmp_path, ["C:\\Users\\美咲\\100%.mul", "C:\\Users\\美咲2"], "win32")
    assert '"%USERPROFILE%\\100%%.mul" "C:\\Users\\美咲2"' in file.read_text("utf-8")


def test_a_batch_file_is_utf8_with_its_percent_signs_doubled(tmp_path):
    lines = write_launcher(tmp_path, [*OPTIONS, "D:\\"], "win32").read_bytes().split(b"\r\n")
    assert lines[2] == b"chcp 65001 >nul"
    assert lines[4].decode().endswith('"play" "--name" "Zoë\'s $HOME & 100%% `bot`" "D:\\\\"')


def test_a_desktop_entry_escapes_twice_as_its_format_asks(tmp_path):
    text = write_launcher(tmp_path, OPTIONS, "linux").read_text("utf-8")
    assert text.endswith('"--name" "Zoë\'s \\\\$HOME & 100%% \\\\`bot\\\\`"\n')


def test_an_icon_starts_the_program_with_no_terminal(tmp_path):
    entry = write_icon(tmp_path, "MegaMek", [], None, "linux").read_text("utf-8")
    assert "Terminal=false" in entry
    assert entry.endswith('"-m" "sds" "megamek" "--from-icon"\n')
    batch = write_icon(tmp_path, "MekHQ", [], None, "win32").read_text("utf-8")
    assert re.search(r'start "" ".*pythonw.exe" "-m" "sds" "mekhq" "--from-icon"', batch)


@pytest.mark.skipif(sys.platform == "win32", reason="it runs a shell script")
def test_a_mac_s_icon_is_an_application_that_runs(tmp_path):
    application = write_icon(tmp_path, "MegaMek", ["--help"], None, "darwin")
    facts = plistlib.loads((application / "Contents" / "Info.plist").read_bytes())
    program = application / "Contents" / "MacOS" / facts["CFBundleExecutable"]
    assert b"Add Bot" in subprocess.run([program], capture_output=True, check=True).stdout


def test_sds_launcher_makes_the_icon_or_with_options_the_one_for_play(sds, megamek, tmp_path):
    assert sds("launcher", "--folder", tmp_path).status == 0
    assert sds("launcher", "--folder", tmp_path, "--", "--team", "2").status == 0
    assert {"MegaMek with SDS", "Play SDS"} <= {file.stem for file in tmp_path.iterdir()}


def test_only_its_own_launcher_is_replaced(tmp_path):
    file = write_launcher(tmp_path, [])
    assert write_launcher(tmp_path, OPTIONS) == file
    file.write_text("mine")
    with pytest.raises(SdsError, match="SDS did not write it"):
        write_launcher(tmp_path, [])
    with pytest.raises(SdsError, match="line breaks"):
        write_launcher(tmp_path, ["one\ntwo"])
