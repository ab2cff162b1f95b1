"""Measures how soon, and in how much memory, `sds` refuses input that is past a limit.

Each command runs under a cap on its memory, so this needs Linux. It fails if any target is missed.
"""

import gzip
import io
import os
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from sds.rosters.text import MAX_BYTES
from sds.wire import limits

TARGET_SECONDS = 2
TARGET_BYTES = 300_000_000
UNIT = "Atlas AS7-D"
GAME = Path(__file__).parents[1] / "tests" / "fixtures" / "against-princess.sdsrec"

CLASSIFY = ("classify",)
INITIATIVE = ("initiative", "formation")
Maker = Callable[[Path], object]


def filled(piece: str, head: str = "", tail: str = "") -> Maker:
    """A file just within the limit on bytes, so that only its content can be refused."""
    times = (MAX_BYTES - len(head + tail)) // len(piece)
    return lambda path: path.write_text(head + piece * times + tail)


def numbered(pattern: str, times: int, head: str = "") -> Maker:
    return lambda path: path.write_text(head + "".join(map(pattern.format, range(times))))


def workbook(rows: int) -> Maker:
    def make(path: Path) -> None:
        import openpyxl

        empty = io.BytesIO()
        openpyxl.Workbook().save(empty)
        row = f'<row><c t="inlineStr"><is><t>{UNIT}</t></is></c></row>'
        with (
            zipfile.ZipFile(empty) as parts,
            zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book,
        ):
            for name in parts.namelist():
                text = parts.read(name).decode().replace("<sheetData />", "<sheetData></sheetData>")
                book.writestr(name, text.replace("<sheetData>", "<sheetData>" + row * rows))

    return make


def recording(path: Path) -> None:
    """A real game, over and over, until it unpacks past the limit."""
    game = GAME.read_bytes()
    times = limits.MAX_UNPACKED_RECORDING_BYTES // len(gzip.decompress(game)) + 1
    with path.open("wb") as file:
        file.writelines(game for _ in range(times))


def cases() -> Iterator[tuple[str, Iterable[str], Maker, str]]:
    """Each case's name, its command, its file, and words that the refusal must have."""
    over = "over the limit"
    yield "8 MB list", CLASSIFY, filled(f"{UNIT}\n"), over
    yield "8 MB list of one letter a line", CLASSIFY, filled("a\n"), over
    yield "8 MB list on one line", CLASSIFY, filled(f"{UNIT}, "), over
    yield "8 MB list with commas", CLASSIFY, filled(f"{UNIT}, " * 100 + "\n"), over
    yield "8 MB list, turn order", INITIATIVE, filled(f"{UNIT}\n"), over
    yield "8 MB table", CLASSIFY, filled(f"Alpha,{UNIT}\n", "lance,unit\n"), over
    yield "8 MB .mul", CLASSIFY, filled('<entity chassis="A"/>', "<unit>", "</unit>"), over
    yield "10,001 units", CLASSIFY, numbered(f"- {UNIT} (3/4) #{{}}\n", 10_001), over
    yield "14,000 unknown names", CLASSIFY, numbered("Mek number {}\n", 14_000), over
    yield "14,000 rows", CLASSIFY, numbered(f"{UNIT},Pilot {{}}\n", 14_000, "unit,pilot\n"), over
    yield "a count of 999,999,999", CLASSIFY, numbered(f"999999999x {UNIT}", 1), over
    yield "60,000 columns", CLASSIFY, numbered(",c{}", 60_000, "unit"), over
    yield "60,000 columns, turn order", INITIATIVE, numbered(",c{}", 60_000, "unit"), over
    yield "workbook of 100,000 rows", CLASSIFY, workbook(100_000), over
    yield "workbook that unpacks to 30 MB", CLASSIFY, workbook(500_000), over
    yield (
        "recording that unpacks too far",
        ("explain", "--round", "1", "--unit", "1"),
        recording,
        "larger than",
    )
    yield "a typo", CLASSIFY, numbered("Atlsa AS7-D", 1), f"Nearest: {UNIT}"


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (TARGET_BYTES, TARGET_BYTES))


def run(arguments: Iterable[str]) -> tuple[float, resource.struct_rusage, str]:
    """Run `sds`, and return the seconds that it took, what it used, and its standard error."""
    started = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "sds", *arguments],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # each thread would reserve memory
        preexec_fn=cap_memory,
    ) as process:
        said = process.stderr.read() if process.stderr else ""
        _, _, used = os.wait4(process.pid, 0)
    return time.perf_counter() - started, used, said


def main() -> None:
    missed = False
    print(f"{'':<34}{'seconds':>8}{'of CPU':>8}{'MB':>6}")
    with tempfile.TemporaryDirectory() as folder:
        for name, command, make, words in cases():
            path = Path(folder, "input")
            make(path)
            seconds, used, said = run([*command, str(path)])
            peak = used.ru_maxrss * 1024
            verdict = "" if seconds <= TARGET_SECONDS and peak <= TARGET_BYTES else "  missed"
            if words not in said or "Traceback" in said:
                verdict = f"  not refused as expected: {said[-200:]}"
            missed |= bool(verdict)
            cpu = used.ru_utime + used.ru_stime
            print(f"{name:<34}{seconds:8.2f}{cpu:8.2f}{peak / 1e6:6.0f}{verdict}", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
