"""Runs the command line as `python -m sds`."""

from sds.cli.main import main

if __name__ == "__main__":
    main()
