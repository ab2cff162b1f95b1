"""Recordings: the requests and answers of one game, as a gzip stream of delimited entries."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import BinaryIO

from google.protobuf import proto
from google.protobuf.message import DecodeError

from sds.errors import SdsError
from sds.outputs import Output
from sds.wire import limits
from sds.wire.v1.battle_pb2 import Board
from sds.wire.v1.bot_pb2 import Activation, Instruction, Outcome, RecordingEntry, RecordingHeader

FORMAT = "sds-recording"
VERSION = 1
SUFFIX = ".sdsrec"

_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_WINDOW = zlib.MAX_WBITS | 16
_CHUNK_BYTES = 16 * 1024
_MAX_ENTRY_BYTES = 2 * limits.MAX_MESSAGE_BYTES  # a request and its answer
_MAX_PREFIX_BYTES = 5


@dataclass(slots=True)
class Recording:
    """One game as one seat saw it.

    `result` is "won", "lost", "drawn" or "unfinished". `cut_off` says that the file ends early or
    is damaged, so that only the entries before that point are here.
    """

    player: str
    started: str
    result: str = "unfinished"
    cut_off: bool = True
    _entries: list[bytes] = field(default_factory=list, repr=False)
    _boards: dict[str, bytes] = field(default_factory=dict, repr=False)
    _turns: list[tuple[int, bytes]] = field(default_factory=list, repr=False)  # with their rounds

    def events(self) -> Iterator[Activation | Instruction]:
        """Yield the turns and the players' orders in sequence, each request with its whole board.

        Entries are parsed as they are asked for, because a long game is large once parsed.
        """
        for raw in self._entries:
            entry = self._parsed(raw)
            yield entry.instruction if entry.HasField("instruction") else entry.activation

    def activations(self) -> Iterator[Activation]:
        """Yield the turns in sequence, reviews included, each request with its whole board."""
        return (event for event in self.events() if isinstance(event, Activation))

    def rounds(self) -> set[int]:
        return {number for number, _ in self._turns}

    def turns_in(self, number: int) -> list[Activation]:
        return [self._parsed(raw).activation for when, raw in self._turns if when == number]

    def round_ends(self) -> Iterator[Activation]:
        """Yield the last turn of each round, without parsing the others."""
        for _, turns in groupby(self._turns, itemgetter(0)):
            *_, (_, last) = turns
            yield self._parsed(last).activation

    def _keep(self, entry: RecordingEntry, raw: bytes) -> None:
        self._entries.append(raw)
        if entry.HasField("activation"):
            battle = entry.activation.request.battle
            self._turns.append((battle.round, raw))
            if battle.board.hexes:
                self._boards[battle.board.key] = battle.board.SerializeToString()

    def _parsed(self, raw: bytes) -> RecordingEntry:
        entry = RecordingEntry.FromString(raw)
        board = entry.activation.request.battle.board
        if entry.HasField("activation") and not board.hexes and board.key in self._boards:
            board.ParseFromString(self._boards[board.key])
        return entry


class _DamagedError(Exception):
    """The stream cannot be read past this point."""


def read_recording(path: Path) -> Recording:
    """Open a recording, as far as its last whole entry."""
    if path.is_dir():
        raise SdsError(f"{path} is a folder. Name one of the {SUFFIX} files in it.")
    try:
        if path.stat().st_size > limits.MAX_RECORDING_BYTES:
            raise _too_large(path, f"{limits.MAX_RECORDING_BYTES // limits.MIB} MiB")
        with path.open("rb") as file:
            if file.seekable():
                _measure(path, file)
            return _read(path, _entries(path, _within_limit(path, _unpacked(file))))
    except OSError as error:
        raise SdsError(f"Cannot read the recording {path}: {error.strerror or error}.") from error


def _is_recording(path: Path) -> bool:
    with path.open("rb") as file, suppress(SdsError):
        return bool(_header(path, _entries(path, _unpacked(file))).format)
    return False


RECORDING = Output("a recording", _is_recording, irreplaceable=True)


def write_recording(
    path: Path,
    events: Iterable[Activation | Instruction],
    *,
    player: str = "SDS",
    started: str = "",
    result: str = "unfinished",
) -> None:
    """Write a recording as the bridge does: a board is whole only the first time its key occurs."""
    header = RecordingHeader(format=FORMAT, version=VERSION, player=player, started=started)
    written_boards: set[str] = set()
    with path.open("wb") as file, gzip.GzipFile("", "wb", fileobj=file, mtime=0) as stream:

        def write(entry: RecordingEntry) -> None:
            proto.serialize_length_prefixed(entry, stream)  # type: ignore[arg-type]
            stream.flush()

        write(RecordingEntry(header=header))
        for event in events:
            if isinstance(event, Instruction):
                write(RecordingEntry(instruction=event))
                continue
            entry = RecordingEntry(activation=event)
            board = entry.activation.request.battle.board
            if board.key in written_boards:
                board.CopyFrom(Board(key=board.key))
            elif board.hexes:
                written_boards.add(board.key)
            write(entry)
        write(RecordingEntry(outcome=Outcome(result=result)))


def _read(path: Path, entries: Iterator[bytes]) -> Recording:
    header = _header(path, entries)
    recording = Recording(header.player, header.started)
    try:
        for raw in entries:
            entry = RecordingEntry.FromString(raw)
            if entry.HasField("outcome"):
                recording.result, recording.cut_off = entry.outcome.result, False
            elif entry.HasField("activation") or entry.HasField("instruction"):
                recording._keep(entry, raw)
                recording.cut_off = True
    except (_DamagedError, DecodeError):
        recording.cut_off = True
    return recording


def _header(path: Path, entries: Iterator[bytes]) -> RecordingHeader:
    try:
        header = RecordingEntry.FromString(next(entries, b"")).header
    except (_DamagedError, DecodeError):
        header = RecordingHeader()
    if header.format != FORMAT or header.version < 1:
        fault = "is empty" if path.stat().st_size == 0 else "is not an SDS recording"
        raise SdsError(f"{path} {fault}. Name a {SUFFIX} file written by sds play or sds arena.")
    if header.version > VERSION:
        raise SdsError(
            f"{path} is a recording of format {header.version}, and this SDS reads up to format "
            f"{VERSION}. Upgrade SDS to open it."
        )
    return header


def _too_large(path: Path, limit: str) -> SdsError:
    return SdsError(f"{path} is larger than the {limit} that a recording may be.")


def _unpacked(file: BinaryIO) -> Iterator[bytes]:
    """Yield all that can be inflated. The gzip module would drop what precedes a fault."""
    chunk = file.read(_CHUNK_BYTES)
    if not chunk.startswith(_GZIP_MAGIC):  # a browser or an archiver has unpacked it already
        while chunk:
            yield chunk
            chunk = file.read(_CHUNK_BYTES)
        return
    inflater = zlib.decompressobj(_GZIP_WINDOW)
    while chunk:
        if inflater.eof:
            inflater = zlib.decompressobj(_GZIP_WINDOW)
        before = inflater.copy()
        try:
            yield inflater.decompress(chunk)
        except zlib.error:
            try:
                for index in range(len(chunk)):
                    yield before.decompress(chunk[index : index + 1])
            except zlib.error:
                raise _DamagedError from None
        chunk = inflater.unused_data or file.read(_CHUNK_BYTES)


def _measure(path: Path, file: BinaryIO) -> None:
    """Unpack the file once and keep nothing, so that refusing it takes no memory."""
    with suppress(_DamagedError):
        for _ in _within_limit(path, _unpacked(file)):
            pass
    file.seek(0)


def _within_limit(path: Path, chunks: Iterable[bytes]) -> Iterator[bytes]:
    total = 0
    for chunk in chunks:
        total += len(chunk)
        if total > limits.MAX_UNPACKED_RECORDING_BYTES:
            limit = limits.MAX_UNPACKED_RECORDING_BYTES // limits.MIB
            raise _too_large(path, f"{limit} MiB, unpacked,")
        yield chunk


def _entries(path: Path, chunks: Iterable[bytes]) -> Iterator[bytes]:
    pending = bytearray()
    count = 0
    for chunk in chunks:
        pending += chunk
        while (span := _first_span(pending)) and span.stop <= len(pending):
            if (count := count + 1) > limits.MAX_RECORDING_ENTRIES:
                raise _too_large(path, f"{limits.MAX_RECORDING_ENTRIES:,} entries")
            yield bytes(pending[span])
            del pending[: span.stop]


def _first_span(data: bytearray) -> slice | None:
    """Where the first entry lies, or None while its length has not all arrived."""
    size = 0
    for index, byte in enumerate(data[:_MAX_PREFIX_BYTES]):
        size |= (byte & 0x7F) << (7 * index)
        if byte < 0x80:
            if not 0 < size <= _MAX_ENTRY_BYTES:
                raise _DamagedError
            return slice(index + 1, index + 1 + size)
    if len(data) >= _MAX_PREFIX_BYTES:
        raise _DamagedError
    return None
