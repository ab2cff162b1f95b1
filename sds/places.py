"""Where SDS keeps things on this computer."""

import os
from pathlib import Path

import platformdirs


def cache_root() -> Path:
    """Return the folder for all that SDS can make again, whether or not it exists yet."""
    root = os.environ.get("SDS_CACHE_DIR") or platformdirs.user_cache_path("sds", appauthor=False)
    return Path(root).absolute()
