"""Turn-order systems."""
