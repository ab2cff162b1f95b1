"""The tactics. Every file here holds one, as `PLAY`, and needs no other mention."""

import importlib
import pkgutil
from collections.abc import Mapping

from sds.formations.tactic import Tactic
from sds.tactics.play import Play


def _gather() -> dict[str, Play]:
    files = pkgutil.iter_modules(__path__)
    plays = [importlib.import_module(f"{__name__}.{file.name}").PLAY for file in files]
    by_name = {str(play.name): play for play in plays}
    return {tactic.value: by_name[tactic] for tactic in Tactic} | by_name


PLAYBOOK: Mapping[str, Play] = _gather()
"""By name: the thirteen that the formations' rules name, in their order, and then any others."""
