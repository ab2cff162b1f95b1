"""Measures the processor time of the commands that read a roster, as the roster grows tenfold."""

import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from sds.formations.corpus import shipped_corpus

SIZES = (12, 120, 1200)
COMMANDS = ("classify", "classify --explain", "initiative formation", "initiative segmented")


def roster(size: int) -> str:
    meks = [d.name for d in shipped_corpus().designs.values() if d.canon and d.facts.is_ground_mek]
    rows = (
        f"{'Red' if number < size // 2 else 'Blue'}\tLance {number // 4}\t{name}\t4\t5\n"
        for number, name in enumerate(random.Random(1).sample(meks, size))
    )
    return "side\tlance\tunit\tgunnery\tpiloting\n" + "".join(rows)


def seconds(command: str, file: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    arguments = [sys.executable, "-m", "sds", *command.split(), str(file)]
    subprocess.run(arguments, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{size}.tsv") for size in SIZES]
        for size, file in zip(SIZES, files, strict=True):
            file.write_text(roster(size), "utf-8")
        print(f"{'units':<22}" + "".join(f"{size:7}" for size in SIZES))
        for command in COMMANDS:
            print(f"{command:<22}" + "".join(f"{seconds(command, file):7.2f}" for file in files))


if __name__ == "__main__":
    main()
