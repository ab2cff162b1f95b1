"""Times `sds report`, with its coaching, on a 4 v 4.

Run as `python benchmarks/coach.py [RECORDING]`; without one it takes the demo. It exits non-zero
on a missed target.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sds.resources import shipped

MOST_SECONDS = 15


def main(recording: Path) -> int:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "sds", "report", recording, "-o", Path(folder, "a.html")]
        subprocess.run(command, check=True)  # the first run compiles
        began = time.perf_counter()
        subprocess.run(command, check=True)
        seconds = time.perf_counter() - began
    print(f"The report with its coaching took {seconds:.1f} s")
    return int(seconds >= MOST_SECONDS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recording", nargs="?", type=Path, default=shipped("data") / "demo.sdsrec")
    sys.exit(main(parser.parse_args().recording))
