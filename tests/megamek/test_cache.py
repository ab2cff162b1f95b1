"""Whatever happens to the cache, the next command works."""

import os
import shutil
import time

import pytest

from sds.errors import SdsError
from sds.megamek.cache import cached
from sds.places import cache_root

DAMAGE = {
    "cut short": lambda file: file.write_bytes(file.read_bytes()[: file.stat().st_size // 2]),
    "zeroed": lambda file: file.write_bytes(bytes(file.stat().st_size)),
    "deleted": lambda file: file.unlink(),
}
FILES = {"fit.json": b'{"gaps": []}', "classes/A.class": b"\xca\xfe\xba\xbe"}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SDS_CACHE_DIR", str(tmp_path))
    return tmp_path


def fill(folder):
    for name, content in FILES.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)


def interrupted(folder):
    (folder / "half").touch()
    raise SdsError("cut off")


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_the_cache_holds_only_what_was_finished(cache):
    with pytest.raises(SdsError):
        cached("things", "key", interrupted)
    folder = cached("things", "key", fill)
    assert contents(folder) == FILES
    assert cached("things", "key", interrupted) == folder


@pytest.mark.parametrize("damage", DAMAGE)
def test_an_entry_is_made_again_when_any_one_file_is_damaged(cache, damage):
    cached("things", "key", fill)
    for name in contents(cache):
        DAMAGE[damage](cache / name)
        assert contents(cached("things", "key", fill)) == FILES, name
        cached("things", "key", interrupted)


def test_an_entry_that_is_long_unused_goes_when_another_is_made(cache):
    old = cached("earlier", "old", fill).parent.rename(cache / "things") / "old"
    os.utime(old, (0, time.time() - 31 * 24 * 3600))
    cached("things", "new", fill)
    assert [name for name in contents(cache) if "old" in name] == ["things/old.lock"]


@pytest.mark.slow
@pytest.mark.parametrize("damage", DAMAGE)
def test_commands_work_with_a_file_of_every_entry_damaged(
    megamek, sds, tmp_path, monkeypatch, damage
):
    """A doctor's game and a game in the model use every kind of entry between them."""
    cache = tmp_path / "cache"
    for kind in ("libraries", "kernels"):
        shutil.copytree(cache_root() / kind, cache / kind)
    monkeypatch.setenv("SDS_CACHE_DIR", str(cache))
    odds = ("odds", "HBK-4G", "AS7-D", "--games", "2", "--workers", "1", "--json")
    assert sds("doctor").status == 0
    before = sds(*odds)
    entries = [entry for entry in cache.glob("*/*") if entry.is_dir()]
    assert {"bridge", "agent-jar", "stock", "unit-indexes"} <= {e.parent.name for e in entries}
    for entry in entries:
        DAMAGE[damage](max(filter(os.path.isfile, entry.rglob("*")), key=os.path.getsize))
    assert "SDS decided all" in sds("doctor").out
    assert sds(*odds)[:2] == (0, before.out)
