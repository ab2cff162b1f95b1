"""Which of a unit's locations are its legs."""

from sds.battle.unit import Unit
from sds.battle.words import Motive, Part

_HIND_LEGS = (Part.RIGHT_LEG, Part.LEFT_LEG)
_LEGS = {
    Motive.QUAD: (*_HIND_LEGS, Part.RIGHT_ARM, Part.LEFT_ARM),
    Motive.TRIPOD: (*_HIND_LEGS, Part.CENTER_LEG),
}


def legs_of(unit: Unit) -> tuple[Part, ...]:
    """A quad's front legs go by the names of arms."""
    return _LEGS.get(unit.mobility.mode, _HIND_LEGS) if unit.can.upright else ()
