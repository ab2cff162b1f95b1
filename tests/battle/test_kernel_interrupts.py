"""Ctrl-C during a first run's compiling ends the program as it does at any other time."""

import os
import subprocess
import sys

# LLVM calls this hook from C once it has made a kernel's machine code. That is slow work, so it
# is where a signal is most often found waiting.
INTERRUPTED = """
import signal
from numba.core.codegen import JITCodeLibrary
from sds.battle.jit import kernel

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
hook = JITCodeLibrary._object_compiled_hook

def interrupting(module, code):
    if module.name == "doubled":
        signal.raise_signal(signal.SIGINT)
    hook(module, code)

JITCodeLibrary._object_compiled_hook = staticmethod(interrupting)

@kernel
def doubled(number):
    return 2 * number

try:
    print(doubled(4))
except KeyboardInterrupt:
    print("interrupted")
    print(doubled(4))
"""


def test_an_interrupt_while_compiling_reaches_the_caller_and_spoils_nothing(tmp_path):
    (script := tmp_path / "interrupted.py").write_text(INTERRUPTED)
    run = subprocess.run(
        [sys.executable, script],
        env={**os.environ, "SDS_CACHE_DIR": str(tmp_path / "cache")},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (run.stdout.split(), run.stderr) == (["interrupted", "8"], "")
