"""SDS, an AI opponent for MegaMek."""

import importlib as _importlib

__version__ = "0.2.0"

# Loaded on first use, so that importing one part of SDS does not load the rest.
_HOMES = {
    "ClassifiedForce": "sds.rosters.classified",
    "CriterionResult": "sds.formations.explanation",
    "Explanation": "sds.formations.explanation",
    "NearMiss": "sds.formations.explanation",
    "SdsError": "sds.errors",
    "Tactic": "sds.formations.tactic",
    "classify": "sds._api",
    "classify_file": "sds._api",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'sds' has no attribute {name!r}")
    return getattr(_importlib.import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
