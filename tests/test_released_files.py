"""What release b9e5b86 stored opens whole."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

from sds.arena.matches.fixtures import fixture
from sds.arena.matches.results import Results
from sds.formations.corpus import Corpus
from sds.formations.errata import load_errata
from sds.megamek.installation.settings import recall
from sds.megamek.play.keeping import data_folder
from sds.megamek.play.memories import recall_unmarked
from sds.megamek.play.summary import Summary
from sds.planner.weights import Weights
from sds.tactics.memory import Memory
from sds.wire.recording import read_recording

RELEASED = Path(__file__).parent / "fixtures" / "b9e5b86"


def stored(name):
    return json.loads((RELEASED / name).read_bytes())


def stored_lines(name):
    return [json.loads(line) for line in (RELEASED / name).read_bytes().splitlines()]


def assert_holds(now, released):
    """Every value of the released document is still there. Keys may have been added."""
    if isinstance(released, dict):
        for key, value in released.items():
            assert_holds(now[key], value)
    elif isinstance(released, list):
        for item, value in zip(now, released, strict=True):
            assert_holds(item, value)
    else:
        assert now == released


def test_a_recording_is_read_to_its_end_and_reported(sds, tmp_path):
    recording = read_recording(RELEASED / "game.sdsrec")
    turns = list(recording.activations())
    assert (recording.cut_off, recording.result, len(turns)) == (False, "drawn", 22)
    ran = sds("report", RELEASED / "game.sdsrec", "-o", "game.html")
    assert ran.status == 0, ran.err
    assert "UrbanMech UM-R60" in (tmp_path / "game.html").read_text("utf-8")


def test_the_same_game_gives_every_value_of_the_released_summary(tmp_path):
    recording, summary = read_recording(RELEASED / "game.sdsrec"), Summary()
    summary.result = recording.result
    for turn in recording.activations():
        if turn.request.actors:
            summary.count(turn)
            summary.forces["SDS"] = list(turn.response.forces)
    summary.write(tmp_path / "summary.json")
    assert_holds(json.loads((tmp_path / "summary.json").read_bytes()), stored("summary.json"))


def test_every_moment_of_a_game_s_memories_is_recalled(tmp_path, monkeypatch):
    monkeypatch.setenv("SDS_DATA_DIR", str(tmp_path))
    shutil.copy(RELEASED / "memories.jsonl", data_folder("memories"))
    _, *lines = stored_lines("memories.jsonl")
    assert len(lines) == 6
    for line in lines:
        known = recall_unmarked("memories", tuple(line["moment"]))
        released = json.loads(line["memory"])
        del released["version"]
        assert_holds(json.loads(Memory.load(known.memory).dump()), released)
        assert known.roster == line.get("roster", known.roster) != ""


def test_weights_keep_their_values():
    weights = Weights.load(RELEASED / "weights.json")
    assert weights != Weights.load()
    assert_holds(weights, stored("weights.json")["weights"])


def test_settings_name_the_same_folders(monkeypatch):
    monkeypatch.setenv("SDS_CONFIG_DIR", str(RELEASED))
    assert recall().megamek == Path("/games/MegaMek")
    assert recall().java == Path("/games/MegaMek/jre/bin/java")


def test_an_arena_match_opens_and_resumes_with_the_same_lances(tmp_path):
    results = Results(Path(shutil.copytree(RELEASED / "arena", tmp_path / "arena")))
    match, games = results.match(), results.games()
    assert_holds(asdict(match), stored("arena/match.json")["match"])
    assert_holds([asdict(game) for game in games], stored_lines("arena/games.jsonl"))
    with results.adding(match):
        assert [fixture(match, game.number).lances for game in games] == [
            (game.units,) for game in games
        ]


def test_a_turn_order_game_resumes_after_its_loss(sds, tmp_path):
    shutil.copy(RELEASED / "turn-order.json", tmp_path)
    resumed = sds("initiative", "--resume", "turn-order.json", typed="\nauto\n")
    second_round = resumed.out.partition("Round 2")[2]
    assert "Alpha 1" in second_round
    assert "Alpha 2" not in second_round


def test_every_table_of_a_corpus_is_read():
    corpus = Corpus.at(RELEASED / "corpus")
    assert corpus.source["megamek"] == "0.49.13"
    assert len(corpus.lances) == 5
    for lance in corpus.lances:
        assert lance.faction in corpus.factions
        assert len(lance.qualifies) == len(corpus.mek_formations)
        assert [corpus.designs[name].name for name in lance.units] == list(lance.units)
    assert len(corpus.units) == len(corpus.designs) + 5
    assert corpus.formations["Light Battle"].criteria[0].admits == corpus.designs.keys()
    assert dict(corpus.rows("former-names.tsv")) == corpus.former_names != {}
    assert load_errata(RELEASED / "corpus" / "errata.toml").entries
