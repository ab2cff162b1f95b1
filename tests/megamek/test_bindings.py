import re

from sds.megamek.building.renames import read_renames
from sds.resources import shipped

SOURCES = shipped("bridge") / "src"
RENAMES = read_renames(SOURCES / "v50" / "renames.txt")


def public_members(binding):
    members = set()
    for file in (SOURCES / binding).rglob("*.java"):
        for member in re.findall(r"public static ([^{=]+)", file.read_text()):
            words = re.findall(r"\w+", member)
            members.add((file.stem, *(RENAMES.get(word, word) for word in words)))
    return members


def test_both_seams_offer_the_same_members():
    assert ("BotSeam", "String", "edition", "Game", "game") in public_members("v49")
    assert public_members("v50") == public_members("v49")


def test_every_rename_is_of_a_name_that_the_shared_sources_use():
    text = "".join(file.read_text() for file in (SOURCES / "main").rglob("*.java"))
    assert {old.rpartition(".")[2] for old in RENAMES} <= set(re.findall(r"\w+", text))
