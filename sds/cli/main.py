"""The entry point. It imports almost nothing, so that Ctrl-C is handled from the first moment."""

from sds.cli.interrupts import ending_on_interrupt


def main() -> None:
    """Run `sds`."""
    with ending_on_interrupt():
        from sds.cli.app import run

        run()
