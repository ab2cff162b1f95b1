"""The planner's decisions on fixed positions, which change with any change in how SDS plays."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from sds.planner.decide import decide
from sds.planner.decision import Decision
from sds.planner.weights import Weights
from sds.wire.answers import encode_decision, order_key
from tools.fingerprint.positions import FOLDER, positions

FILE: Path = FOLDER / "decisions.txt"
_DIGITS = 12


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:_DIGITS]


def describe(name: str, decision: Decision) -> str:
    """One line: the order in words, then a digest of the whole order, the runners-up and the
    memory. Scores are left out, because their last digits depend on the processor."""
    activation = decision.activation
    summaries = [choice.summary for choice in activation.choices] if activation else ["no order"]
    rest = "\n".join([*summaries, decision.memory]).encode()
    who = f"unit {activation.unit} on {activation.tactic}" if activation else "review"
    return f"{name}: {who}: {summaries[0]} [{_digest(order_key(encode_decision(decision)) + rest)}]"


def decisions(weights: Weights) -> Iterator[str]:
    """A line for each position."""
    return (describe(name, decide(turn, weights)) for name, turn in positions().items())


def text_of(lines: list[str]) -> str:
    """The committed file: the fingerprint, and the lines that it is the hash of."""
    body = "\n".join(lines) + "\n"
    return f"# Fingerprint {_digest(body.encode())}, from `python -m tools.fingerprint`.\n{body}"
