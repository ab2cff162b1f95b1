"""A first run mends itself, against a repository on loopback that truncates and fails."""

import hashlib
import re
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from defusedxml import ElementTree

from sds.errors import SdsError
from sds.megamek.building import libraries as keeper
from sds.megamek.building.libraries import libraries, read_pins
from sds.megamek.building.repository import Artifact
from tools.programs import PROGRAM_PINS, every_program

ROOT = Path(__file__).parents[2]
FIRST, SECOND = Artifact("org.example", "first", "1"), Artifact("org.example", "second", "2")
CONTENTS = {FIRST.file_name: b"first " * 9000, SECOND.file_name: b"second " * 9000}
PINS = {each: hashlib.sha256(CONTENTS[each.file_name]).hexdigest() for each in (FIRST, SECOND)}
FAULTS = ["cut short", "cut short with no length", "a sign-in page", "403", "404"]


class Repository(BaseHTTPRequestHandler):
    """Has two jars and no POM. Each request for the second jar uses up one of `server.faults`."""

    def do_GET(self):
        name = self.path.rpartition("/")[2]
        if name not in CONTENTS:
            return self.send_error(404)
        self.server.asked.append(name)
        faulty = name == SECOND.file_name and self.server.faults
        fault = self.server.faults.pop() if faulty else ""
        if fault.isdecimal():
            return self.send_error(int(fault))
        body = b"<html>Sign in</html>" if fault == "a sign-in page" else CONTENTS[name]
        self.send_response(200)
        if fault != "cut short with no length":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return self.wfile.write(body[: len(body) // 2] if "cut short" in fault else body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def repository(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Repository) as server:
        server.asked, server.faults = [], []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("SDS_MAVEN_REPOSITORY", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("SDS_CACHE_DIR", str(tmp_path / "cache"))
        monkeypatch.setenv("M2_REPO", str(tmp_path / "m2"))
        yield server
        server.shutdown()


def fetched():
    return {file.name: file.read_bytes() for file in libraries(PINS)}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_download_is_named_and_the_next_run_mends_it(repository, tmp_path, fault):
    repository.faults = [fault] * 10
    with pytest.raises(SdsError, match=r"second-2\.jar could not be downloaded.*try again"):
        libraries(PINS)
    assert [file.name for file in tmp_path.rglob("*.jar")] == [FIRST.file_name]

    repository.asked, repository.faults = [], []
    assert fetched() == CONTENTS
    assert repository.asked == [SECOND.file_name]


@pytest.mark.parametrize("fault", FAULTS)
def test_one_bad_answer_does_not_stop_the_run(repository, fault):
    repository.faults = [fault]
    assert fetched() == CONTENTS


def test_a_mirror_s_password_is_not_shown(repository, monkeypatch):
    monkeypatch.setenv(
        "SDS_MAVEN_REPOSITORY", f"http://me:sesame@127.0.0.1:{repository.server_port}"
    )
    repository.faults = ["403"] * 10
    with pytest.raises(SdsError, match="not found in") as refusal:
        libraries(PINS)
    assert "sesame" not in str(refusal.value)


def test_only_a_jar_that_was_damaged_in_the_cache_is_downloaded_again(repository):
    _, second = libraries(PINS)
    repository.asked = []
    assert fetched() == CONTENTS
    assert repository.asked == []
    second.write_bytes(second.read_bytes()[:-1])
    assert fetched() == CONTENTS
    assert repository.asked == [SECOND.file_name]


def test_a_jar_that_was_cut_short_in_maven_s_own_store_is_not_trusted(repository, tmp_path):
    stored = tmp_path / "m2" / "org" / "example" / "first" / "1" / FIRST.file_name
    stored.parent.mkdir(parents=True)
    stored.write_bytes(b"first")
    assert fetched() == CONTENTS


def test_what_maven_hands_over_is_checked_too(repository, monkeypatch):
    def maven(artifacts, scratch):
        (scratch / FIRST.file_name).write_bytes(CONTENTS[FIRST.file_name])
        (scratch / SECOND.file_name).write_bytes(b"second")
        return scratch

    monkeypatch.setattr(keeper, "download_with_maven", maven)
    assert fetched() == CONTENTS
    assert repository.asked == [SECOND.file_name]


def test_first_runs_at_the_same_moment_download_once(repository):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: fetched(), range(4))) == [CONTENTS] * 4
    assert repository.asked == list(CONTENTS)


@pytest.mark.parametrize("folder", ["bridge", "tools"])
def test_what_a_pom_names_is_pinned(folder):
    pom = ElementTree.parse(ROOT / folder / "pom.xml")
    pins = read_pins(ROOT / folder / "libraries.toml")
    for dependency in pom.findall("{*}dependencies/{*}dependency"):
        group, name, version = (part.text for part in dependency)
        if named := re.fullmatch(r"\$\{(.*)}", version):
            version = pom.findtext(f"{{*}}properties/{{*}}{named[1]}")
        assert Artifact(group, name, version) in pins, "run `python -m tools.pin`"


def test_the_developers_programs_are_pinned():
    assert read_pins(PROGRAM_PINS).keys() == set(every_program()), "run `python -m tools.pin`"


def test_both_ends_of_py4j_have_one_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    [java] = [each for each in read_pins(ROOT / "bridge" / "libraries.toml") if each.name == "py4j"]
    assert f"py4j=={java.version}" in project["dependencies"]
