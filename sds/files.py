"""What SDS asks of the file system, in the same way on every system."""

import secrets
import sys
from pathlib import Path


def write_whole(file: Path, content: bytes) -> None:
    """Replace a file in one step, making its folder if need be. This can raise `OSError`."""
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_name(f".{file.name}.{secrets.token_hex(4)}.part")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)


def link_folder(target: Path, link: Path) -> None:
    """Make a folder appear at another place. Deleting a tree that holds the link spares it."""
    if sys.platform == "win32":
        import _winapi

        _winapi.CreateJunction(str(target), str(link))  # a symbolic link needs a privilege
    else:
        link.symlink_to(target, target_is_directory=True)
