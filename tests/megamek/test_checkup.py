import getpass
import platform
import shutil
import zipfile
from pathlib import Path

import pytest

from sds.megamek.building.fitting import Fit, Gap
from sds.megamek.building.renames import player_renames_file
from sds.megamek.doctor.checkup import Checkup


@pytest.fixture(autouse=True)
def _own_settings(tmp_path, monkeypatch):
    monkeypatch.setenv("SDS_CONFIG_DIR", str(tmp_path / "settings"))


def test_a_report_holds_no_folder_name_or_password(monkeypatch, tmp_path):
    home = tmp_path / "Users" / "Natasha Kerensky"
    monkeypatch.setattr(Path, "home", lambda: home)
    monkeypatch.setattr(getpass, "getuser", lambda: "widow")
    monkeypatch.setattr(platform, "node", lambda: "dragoon-pc")
    game = tmp_path / "Wolf's games" / "MegaMek"
    checkup = Checkup(
        findings=[f"ok {game / 'lib'}", "FAULT https://nk:sw0rd@fish@mirror.example/a failed"],
        folders={game: "MegaMek"},
        log=f"{home / 'a.log'} {home.as_uri()} Widow on DRAGOON-PC -Dproxy.password=hunter2",
    )
    report = checkup.report()
    for secret in ("Natasha", "Wolf", "widow", "dragoon", "sw0rd", "fish", "hunter2", tmp_path):
        assert str(secret).lower() not in report.lower()
    assert f"ok {Path('<MegaMek>', 'lib')}" in report
    assert "https://<hidden>@mirror.example/a" in report


def test_a_report_gives_each_member_once_with_its_places_and_nearest_signatures():
    nearest = ["Entity.isBogged(): boolean"]
    gaps = [Gap("Entity.isStuck", f"A.java:{n}", "undefined", ["STATES"], nearest) for n in (1, 2)]
    report = Checkup(fit=Fit(gaps, {"STATES": "SDS does not notice."})).report()
    assert "== Features lost ==\nSTATES: SDS does not notice.\n" in report
    assert (
        "Entity.isStuck (needed by STATES)\n  A.java:1: undefined\n  A.java:2: undefined\n"
        "  nearest: Entity.isBogged(): boolean\n\n"
    ) in report


def test_a_long_log_keeps_both_its_ends():
    report = Checkup(log="first fault\n" + "noise\n" * 100_000 + "last words\n").report()
    assert len(report) < 210_000
    assert "first fault" in report
    assert report.endswith("last words\n")


def test_the_report_is_written_when_a_check_fails(sds, tmp_path):
    ran = sds("doctor", "--megamek", tmp_path / "Kai's", "--report", "report.txt")
    assert ran.status == 1
    report = (tmp_path / "report.txt").read_text("utf-8")
    assert "FAULT MegaMek    There is no MegaMek.jar in <given>" in report
    assert "Kai" not in report


def test_a_report_that_cannot_be_written_is_refused_before_any_check(sds, tmp_path):
    (tmp_path / "nowhere").touch()
    ran = sds("doctor", "--report", "nowhere/report.txt")
    assert (ran.status, ran.out) == (1, "")
    assert "nowhere" in ran.err


def test_a_faulty_file_of_renames_is_a_fault(sds):
    player_renames_file().parent.mkdir()
    player_renames_file().write_text("Entity.isStuck")
    ran = sds("doctor")
    assert ran.status == 1
    assert "FAULT Settings   Line 1 of" in ran.out


@pytest.mark.slow
def test_one_report_and_one_row_mend_a_megamek_that_has_renamed_a_member(sds, megamek, tmp_path):
    """The method is renamed in every class of a copy of the jar, so that MegaMek still runs."""
    copy = tmp_path / "MegaMek"
    copy.mkdir()
    for name in ("data", "lib", "docs"):
        (copy / name).symlink_to(megamek.home / name)
    shutil.copytree(megamek.home / "mmconf", copy / "mmconf")
    with zipfile.ZipFile(megamek.jar) as old, zipfile.ZipFile(copy / "MegaMek.jar", "w") as new:
        for name in dict.fromkeys(old.namelist()):
            content = old.read(name).replace(b"\x0bisMoveLegal", b"\x0bisMoveValid")
            if name == "megamek/SuiteConstants.class":
                content = content.replace(b"0.49.13", b"0.49.14")
            new.writestr(name, content)

    ran = sds("doctor", "--megamek", copy, "--report", "report.txt")
    assert ran.status == 0, ran.out
    assert ran.out.count("This MegaMek lacks MovePath.isMoveLegal. Princess moves") == 1
    assert "and Princess the rest, as expected" in ran.out
    assert "nearest: MovePath.isMoveValid(): boolean" in (tmp_path / "report.txt").read_text()

    player_renames_file().write_text("MovePath.isMoveLegal isMoveValid\n")
    ran = sds("doctor", "--megamek", copy)
    assert "lacks" not in ran.out
    assert "SDS decided all" in ran.out
