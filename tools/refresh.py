"""Brings the weights file, the generated pages and the fingerprint up to date with the planner."""

import argparse
import json
import subprocess
import sys

from sds.planner.terms import TERMS
from sds.planner.weights import SHIPPED_FILE, Parameter, Weights, factor_name
from sds.tactics.plays import PLAYBOOK


def _setting(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    return name, float(value)


def main() -> None:
    """Run the command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "weights", nargs="*", type=_setting, metavar="NAME=VALUE", help="a weight to add or change"
    )
    given = dict(parser.parse_args().weights)
    stored = json.loads(SHIPPED_FILE.read_text("utf-8"))
    values, names = {**stored["weights"], **given}, [*Parameter, *TERMS]
    factors = [
        factor_name(tactic, name) for tactic in PLAYBOOK for name in PLAYBOOK[tactic].weights
    ]
    if unknown := [name for name in given if name not in names + factors]:
        parser.error(f"there is no term or parameter called {', '.join(unknown)}")
    if missing := [name for name in names if name not in values]:
        parser.error(f"give each new term its weight, as in {missing[0]}=0.05")
    weights = Weights({name: value for name, value in values.items() if name in names + factors})
    SHIPPED_FILE.write_text(weights.dump(stored["origin"]), "utf-8")
    for command in (("sds", "docs"), ("tools.fingerprint",)):
        subprocess.run([sys.executable, "-m", *command], check=True)


if __name__ == "__main__":
    main()
