"""Breaks the model's rules one line at a time, and counts the breaks that its tests notice.

A seed chooses the breaks from the source alone, each in a different function or constant. They are
made in a copy of the repository. Run as `python benchmarks/broken_rules.py --seed 1`.
"""

import argparse
import ast
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from defusedxml.ElementTree import parse

ROOT = Path(__file__).parents[1]
NOT_RULES = {"codes", "combatant", "compiling", "dice", "records", "state", "value", "words"}
"""Modules that store, describe or estimate, and so have no rule of the game to break."""
_PAIRS = (
    *((ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.Is, ast.IsNot)),
    *((ast.In, ast.NotIn), (ast.And, ast.Or), (ast.Add, ast.Sub), (ast.Mult, ast.FloorDiv)),
)
SWAPS: dict[type[ast.AST], type[ast.AST]] = dict([*_PAIRS, *((b, a) for a, b in _PAIRS)])
SECONDS = 900
WHOLE_GAMES = ("test_game.py", "test_quick.py")


@dataclass(frozen=True)
class Break:
    path: Path
    node: ast.expr | ast.AugAssign
    text: str

    def apply(self, source: str) -> str:
        lines, node = source.encode().splitlines(keepends=True), self.node
        line = lines[node.lineno - 1]
        text = f"({self.text})" if isinstance(node, ast.expr) else self.text
        lines[node.lineno - 1] = (
            line[: node.col_offset] + text.encode() + line[node.end_col_offset :]
        )
        return b"".join(lines).decode()

    def __str__(self) -> str:
        return f"{self.path}:{self.node.lineno}: {ast.unparse(self.node)} -> {self.text}"


def broken(node: ast.AST) -> ast.AST | None:
    """The node with one operator or number changed, if it has one."""
    twin = deepcopy(node)
    match twin:
        case ast.Constant(value=bool(value)):
            twin.value = not value
        case ast.Constant(value=int(value) | float(value)):
            twin.value = value + 1
        case ast.UnaryOp(op=ast.Not()):
            return twin.operand
        case ast.Compare(ops=[first, *_]):
            twin.ops[0] = SWAPS[type(first)]()  # type: ignore[call-overload]
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) if type(op) in SWAPS:
            twin.op = SWAPS[type(op)]()  # type: ignore[assignment]
        case _:
            return None
    return twin


def rules_in(path: Path) -> Iterator[list[Break]]:
    """For each function and each constant of a module, the ways to break it."""
    for top in ast.parse((ROOT / path).read_text()).body:
        for rule in top.body if isinstance(top, ast.ClassDef) else [top]:
            parts = rule.body if isinstance(rule, ast.FunctionDef) else [rule]
            yield [
                Break(path, node, ast.unparse(twin))
                for part in parts
                for node in ast.walk(part)
                if isinstance(node, ast.expr | ast.AugAssign) and node.lineno == node.end_lineno
                if (twin := broken(node))
            ]


def chosen(seed: int, count: int) -> list[Break]:
    paths = sorted((ROOT / "sds" / "rules").glob("*.py"))
    modules = (path.relative_to(ROOT) for path in paths if path.stem not in NOT_RULES)
    rules = [ways for path in modules for ways in rules_in(path) if ways]
    noise = random.Random(seed)
    return [noise.choice(ways) for ways in noise.sample(rules, count)]


def passes(copy: Path, *arguments: str, compiled: bool) -> bool:
    """A break that makes the tests hang is one that they notice."""
    command = [sys.executable, "-m", "pytest", "-q", *arguments]
    environment = os.environ | {
        "PYTHONPATH": str(copy),
        "NUMBA_DISABLE_JIT": str(int(not compiled)),
    }
    try:
        run = subprocess.run(
            command, cwd=copy, env=environment, capture_output=True, timeout=SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        return False
    return run.returncode == 0


def quick_tests(copy: Path) -> list[str]:
    """The tests that pass as plain Python, quickest first. They spare most breaks a compilation."""
    skipped = (f"--ignore=tests/model/{name}" for name in WHOLE_GAMES)
    passes(copy, "tests/model", *skipped, "--junitxml=quick.xml", compiled=False)
    cases = [case for case in parse(copy / "quick.xml").iter("testcase") if len(case) == 0]
    cases.sort(key=lambda case: float(case.attrib["time"]))
    return [f"{c.attrib['classname'].replace('.', '/')}.py::{c.attrib['name']}" for c in cases]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--breaks", type=int, default=40)
    parser.add_argument("--only", type=int, nargs="+", help="the numbers of the breaks to try")
    options = parser.parse_args()
    breaks = dict(enumerate(chosen(options.seed, options.breaks), start=1))
    numbers, caught = options.only or list(breaks), 0
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "sds")
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
        (copy / "quick.txt").write_text("\n".join(quick_tests(copy)))

        def unnoticed() -> bool:
            quickly = passes(copy, "-x", "@quick.txt", compiled=False)
            return quickly and passes(copy, "-x", "tests/model", compiled=True)

        if not unnoticed():
            sys.exit("The tests in tests/model fail with nothing broken.")
        for number in numbers:
            file = copy / breaks[number].path
            whole = file.read_text()
            file.write_text(breaks[number].apply(whole))
            missed = unnoticed()
            file.write_text(whole)
            caught += not missed
            print(number, "MISSED" if missed else "caught", breaks[number], flush=True)
    print(f"{caught} of {len(numbers)} caught")


if __name__ == "__main__":
    main()
