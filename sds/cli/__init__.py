"""The `sds` command."""
