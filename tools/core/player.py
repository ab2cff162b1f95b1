"""Runs `sds` on a bridge that has been built already: `player CLASSES LOG ARGUMENT...`."""

import sys
from pathlib import Path
from unittest.mock import patch

from sds.cli.main import main
from sds.megamek.building import build
from sds.megamek.installation.install import Installation
from sds.megamek.installation.java import Java
from sds.megamek.running import jvm

if __name__ == "__main__":
    classes, log = Path(sys.argv.pop(1)), Path(sys.argv.pop(1))

    def built(installation: Installation, java: Java) -> list[Path]:
        return [classes, *build.bridge_dependencies(installation, java)]

    with patch.object(jvm, "build_bridge", built), patch.object(jvm, "new_log", lambda: log):
        main()
