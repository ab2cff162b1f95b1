import gzip
import io
import zlib

import pytest
from google.protobuf import proto

from sds.errors import SdsError
from sds.wire import limits
from sds.wire.recording import FORMAT, VERSION, read_recording, write_recording
from sds.wire.v1 import bot_pb2 as bot
from tests.wire import samples


def _turns(count):
    turns = [bot.Activation(request=samples.duel(), seconds=n) for n in range(count)]
    turns[-1].request.battle.board.CopyFrom(samples.board(5))
    return turns


def _delimited(*entries):
    stream = io.BytesIO()
    for entry in entries:
        proto.serialize_length_prefixed(entry, stream)
    return stream.getvalue()


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "game é.sdsrec"
    write_recording(path, _turns(4), player="Kell", result="won")
    return path


def test_boards_are_stored_once_and_come_back_with_every_request(path):
    recording = read_recording(path)
    assert (recording.player, recording.result, recording.cut_off) == ("Kell", "won", False)
    assert list(recording.activations()) == _turns(4)
    assert gzip.decompress(path.read_bytes()).count(samples.board().SerializeToString()) == 1


@pytest.mark.parametrize("debris", [b"", b"\0" * 64, b"\xff" * 64], ids=["cut", "zeros", "noise"])
def test_a_file_cut_anywhere_opens_to_its_last_whole_entry(path, debris):
    whole, turns = path.read_bytes(), _turns(4)
    flushes = [n + 4 for n in range(len(whole)) if whole[n : n + 4] == b"\0\0\xff\xff"]
    for flushed, end in enumerate(flushes[:5]):
        path.write_bytes(whole[:end] + debris)
        recording = read_recording(path)
        assert list(recording.activations()) == turns[:flushed]
        assert (recording.cut_off, recording.result) == (True, "unfinished")
    for end in range(flushes[0], flushes[4]):
        path.write_bytes(whole[:end])
        found = list(read_recording(path).activations())
        assert found == turns[: len(found)]
        assert len(found) >= sum(flush <= end for flush in flushes) - 1


def test_a_recording_continued_after_a_reconnection_is_one_game(path):
    more = [bot.RecordingEntry(activation=_turns(1)[0]), bot.RecordingEntry(outcome={})]
    more[1].outcome.result = "lost"
    path.write_bytes(path.read_bytes() + gzip.compress(_delimited(*more)))
    recording = read_recording(path)
    assert (len(list(recording.activations())), recording.result) == (5, "lost")


def test_an_unpacked_recording_opens_too(path):
    path.write_bytes(gzip.decompress(path.read_bytes()))
    assert list(read_recording(path).activations()) == _turns(4)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"Atlas AS7-D\n", "is not an SDS recording"),
        (gzip.compress(b"<megamek>a saved game</megamek>"), "is not an SDS recording"),
        (zlib.compress(b"\0" * 100), "is not an SDS recording"),
        (b"\x1f\x8b" + b"\xff" * 40, "is not an SDS recording"),
        (
            gzip.compress(
                _delimited(bot.RecordingEntry(header={"format": FORMAT, "version": VERSION + 1}))
            ),
            f"of format {VERSION + 1}.*Upgrade SDS",
        ),
    ],
    ids=["empty", "text", "saved game", "zlib", "broken gzip", "later format"],
)
def test_another_kind_of_file_is_named_as_such(path, content, message):
    path.write_bytes(content)
    with pytest.raises(SdsError, match=message):
        read_recording(path)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(SdsError, match="Cannot read the recording"):
        read_recording(tmp_path / "none")
    with pytest.raises(SdsError, match="is a folder"):
        read_recording(tmp_path)


@pytest.mark.parametrize(
    "limit", ["MAX_RECORDING_BYTES", "MAX_UNPACKED_RECORDING_BYTES", "MAX_RECORDING_ENTRIES"]
)
def test_a_recording_over_a_limit_is_refused(path, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(SdsError, match="larger than"):
        read_recording(path)
