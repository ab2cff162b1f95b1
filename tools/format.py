"""Formats the Python and Java under the given paths, or the whole project."""

import argparse
import subprocess
import sys
from pathlib import Path

from tools.java_style import ROOT, format_java, java_files


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT])
    paths = [path.resolve() for path in parser.parse_args().paths]
    python = [path for path in paths if path.is_dir() or path.suffix == ".py"]
    status = format_java(java_files(paths), check=False)
    for action in (["check", "--fix", "--quiet"], ["format", "--quiet"]) if python else ():
        status |= subprocess.run([sys.executable, "-m", "ruff", *action, *python]).returncode
    sys.exit(status)


if __name__ == "__main__":
    main()
