"""Commands for working on SDS. Run them from the repository's root: `python -m tools.NAME`."""
