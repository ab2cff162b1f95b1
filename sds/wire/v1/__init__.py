"""Generated from proto/sds/wire/v1 by `python -m tools.stubs`."""
