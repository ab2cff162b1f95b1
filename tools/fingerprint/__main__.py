"""Decides the fixed positions again and rewrites the fingerprint. It needs no Java."""

from sds.planner.weights import Weights
from tools.fingerprint import FILE, decisions, text_of


def main() -> None:
    """Run the command."""
    before = set(FILE.read_text("utf-8").splitlines()) if FILE.exists() else set()
    lines = list(decisions(Weights.load()))
    text = text_of(lines)
    FILE.write_text(text, "utf-8")
    changed = sum(line not in before for line in lines)
    print(f"{text.splitlines()[0].removeprefix('# ')} {changed} of {len(lines)} decisions changed.")


main()
