"""The one exception family that reaches users."""


class SdsError(Exception):
    """A fault the user can mend. Its message names the cause and the remedy."""
