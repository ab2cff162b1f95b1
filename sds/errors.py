"""The one exception family that reaches users."""

import re

_OBEYED_BY_A_TERMINAL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class SdsError(Exception):
    """A fault the user can mend. Its message names the cause and the remedy.

    A message may quote a file, so it shows no control character but tabs and line feeds.
    """

    def __str__(self) -> str:
        message = super().__str__().replace("\r\n", "\n")
        return _OBEYED_BY_A_TERMINAL.sub("\N{REPLACEMENT CHARACTER}", message)
