"""Generated docs and battle reports."""
