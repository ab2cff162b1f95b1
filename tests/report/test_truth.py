"""No statement of a report contradicts its game, or the table beside it."""

import copy
import re
from functools import cache

import pytest

from sds.report.replay import replay
from sds.wire.recording import read_recording
from tests.report.checker import contradictions
from tests.report.seeded_games import KINDS, play, record

GAMES = 300
played = cache(play)


def page_of(tmp_path, truth, side, turns):
    record(tmp_path / "game.sdsrec", truth, side, turns)
    return replay(read_recording(tmp_path / "game.sdsrec"))


@pytest.mark.parametrize(
    "seed",
    [pytest.param(n, marks=[pytest.mark.slow] * (n >= len(KINDS))) for n in range(GAMES)],
    ids=lambda seed: f"{KINDS[seed % len(KINDS)]}-{seed}",
)
def test_every_statement_is_true(tmp_path, seed):
    truth, seats = played(seed) if seed < len(KINDS) else play(seed)
    for side, turns in enumerate(seats):
        page = page_of(tmp_path, truth, side, turns)
        faults, checked = contradictions(page, truth, side)
        assert (faults, checked > len(page["steps"])) == ([], True)


def test_a_recording_with_no_ids_in_its_choices_names_the_same_twins(tmp_path):
    truth, (_, turns) = played(KINDS.index("twins"))
    old = copy.deepcopy(turns)
    for choice in (choice for turn in old for choice in turn.response.reasons.choices):
        choice.ClearField("targets")
    labels = [
        [choice["summary"] for step in page["steps"] for choice in step.get("choices", ())]
        for page in (page_of(tmp_path, truth, 1, each) for each in (turns, old))
    ]
    assert any(re.search("fire .* #2", label) for label in labels[0])
    for new, guessed in zip(*labels, strict=True):
        assert guessed == new or re.search("#1 or .*#2", guessed)
        assert guessed == new or not new.startswith("fire") or "#" in new


def swapped(found):
    return {"1": "2", "2": "1"}[found[0]]


@pytest.mark.parametrize(
    ("kind", "key", "true", "false"),
    [
        ("twins", "summary", r"(?<= #)[12]", swapped),
        ("twins", "text", r"(?<= #)[12]$", swapped),
        ("twins", "text", r"(?<=takes )\d+", "99"),
        ("twins", "text", r"(?<= to )\d{4}", "0000"),
        ("twins", "text", r"damage$", "damage and shuts down"),
        ("twins", "text", r"damage$", "damage and sings"),
        ("twins", "why", r"Compared with choice 2", "Compared with choice 1"),
        ("twins", "why", r", but that counts for less", ", and scores more"),
        ("twins", "unfired", r"(?<=needs )\d+", "13"),
        ("twins", "cause", r"^[^.]+", "It withdrew"),
        ("twins", "notes", r"\d+(?= from)", "0"),
        ("twins", "mark", r"\d", ""),
        ("mixed", "facts", r"\d+ of \d+ troopers", "50% intact"),
        ("mixed", "facts", r"heat 0", "heat 1"),
        ("draw", "headline", r"(beat|lost to|drew with) Red.*", "beat Red on objectives"),
        ("allies", "lineUp", r"\d units", "1 units"),
        ("lance", "after", r"^: ", ": its spell of screen has ended, and "),
        ("objectives", "verdict", r"^\w+", "Green"),
    ],
)
def test_the_checker_finds_a_false_statement(tmp_path, kind, key, true, false):
    def falsified(data, within=False):
        if isinstance(data, dict):
            return {name: falsified(value, name == key) for name, value in data.items()}
        if isinstance(data, list):
            return [falsified(value, within) for value in data]
        return re.sub(true, false, data) if within and isinstance(data, str) else data

    truth, seats = played(KINDS.index(kind))
    pages = [page_of(tmp_path, truth, side, turns) for side, turns in enumerate(seats)]
    assert any(contradictions(falsified(page), truth, n)[0] for n, page in enumerate(pages))
