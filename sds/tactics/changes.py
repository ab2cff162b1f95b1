"""Says why a force has changed tactic, for chat, the terminal and the report."""

from sds.formations.tactic import Tactic

_DISABLED = "its formation was disabled"
_ROLE = "objective is to "
_STANDING = ("the opening of", "it has no formation", _DISABLED)
"""How a status's cause begins when nothing has taken the force off its standing tactic."""


def why_changed(earlier: str, opening: str, cause: str, earlier_cause: str = "") -> str:
    """A status's `cause` says why a force is on its tactic. When it has gone back to its standing
    one, the cause of the change is that the `earlier` tactic has ended."""
    disabled = cause.startswith(_DISABLED)
    if not cause.startswith(_STANDING) or (disabled and earlier == opening):
        return cause
    ended = f"its spell of {'break contact' if earlier == Tactic.BREAK else earlier} has ended"
    if _ROLE in earlier_cause:
        ended = "its part in the objective is over"
    return f"{ended}, and {cause}" if disabled else ended
