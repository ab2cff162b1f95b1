"""Turns what someone calls a faction into MegaMek's code for it."""

import difflib

from sds.errors import SdsError
from sds.formations.corpus import shipped_corpus

_RULING_HOUSES = {"davion": "FS", "kurita": "DC", "liao": "CC", "marik": "FWL", "steiner": "LA"}


def faction_code(text: str) -> str:
    """Accept a code ("FWL"), a name ("Free Worlds League") or a ruling house ("Marik")."""
    factions = shipped_corpus().factions
    known: dict[str, str] = {}
    for code in sorted(factions, key=len):  # a command may share its state's name
        known.setdefault(factions[code].casefold(), code)
    known |= {code.casefold(): code for code in factions} | _RULING_HOUSES
    asked = " ".join(text.casefold().split())
    if found := known.get(asked) or known.get(asked.removeprefix("house ")):
        return found
    near = dict.fromkeys(known[key] for key in difflib.get_close_matches(asked[:80], known))
    hint = "; ".join(f"{code} ({factions[code]})" for code in near or ("FS", "FWL"))
    raise SdsError(f"Unknown faction {text[:80]!r}. Give a code or a name, such as {hint}.")
