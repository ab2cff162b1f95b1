"""Writes the Python and Java stubs of the wire, or with --check says which are stale."""

import argparse
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from tools.programs import grpc_plugin, program, protoc, this_system

ROOT = Path(__file__).resolve().parent.parent
PYTHON_STUBS = Path("sds/wire/v1")
JAVA_STUBS = Path("bridge/generated")
BRIDGE_PROTOS = {"battle", "bot", "design", "internals", "orders"}


def _run(compiler: list[str], protos: list[Path], *options: str) -> None:
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
    names = [proto.relative_to(ROOT).as_posix() for proto in protos]
    command = [*compiler, "-Iproto", *options, *names]
    if subprocess.run(command, cwd=ROOT, env={**os.environ, "PATH": path}).returncode:
        sys.exit("protoc refused the files above; no stub was changed.")


def _stubs_under(root: Path) -> dict[Path, bytes]:
    files = [*(root / PYTHON_STUBS).glob("*.py*"), *(root / JAVA_STUBS).rglob("*.java")]
    return {file.relative_to(root): file.read_bytes().replace(b"\r\n", b"\n") for file in files}


def generate() -> dict[Path, bytes]:
    """Return what each stub should hold, by its path from the repository's root."""
    protos = sorted((ROOT / "proto" / PYTHON_STUBS).glob("*.proto"))
    services = [p for p in protos if re.search(r"^service ", p.read_text("utf-8"), re.MULTILINE)]
    # Each language gets the protoc that matches its runtime.
    for_python = [sys.executable, "-m", "grpc_tools.protoc"]
    for_java = [str(program(protoc(this_system())))]
    java_plugin = program(grpc_plugin(this_system()))
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch)
        java = out / JAVA_STUBS
        java.mkdir(parents=True)
        _run(for_python, protos, f"--python_out={out}", f"--mypy_out=quiet:{out}")
        _run(for_python, services, f"--grpc_python_out={out}", f"--mypy_grpc_out=quiet:{out}")
        _run(
            for_java,
            [proto for proto in protos if proto.stem in BRIDGE_PROTOS],
            f"--plugin=protoc-gen-grpc-java={java_plugin}",
            f"--java_out={java}",
            f"--grpc-java_out={java}",
        )
        (out / PYTHON_STUBS / "__init__.py").write_bytes(
            b'"""Generated from proto/sds/wire/v1 by `python -m tools.stubs`."""\n'
        )
        return _stubs_under(out)


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing; fail if stale")
    check = parser.parse_args().check
    wanted, found = generate(), _stubs_under(ROOT)
    stale = sorted(path for path in {*wanted, *found} if wanted.get(path) != found.get(path))
    if check and stale:
        listed = "\n".join(f"  {path.as_posix()}" for path in stale)
        sys.exit(f"These stubs are stale. Run `python -m tools.stubs`.\n{listed}")
    for path in stale:
        if path in wanted:
            (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
            (ROOT / path).write_bytes(wanted[path])
        else:
            (ROOT / path).unlink()
    print(f"{len(wanted)} stubs, {len(stale)} changed")


if __name__ == "__main__":
    main()
