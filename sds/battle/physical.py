"""Kicks and falls."""

from sds.battle.heat import MYOMER_HEAT
from sds.battle.state import Rules
from sds.battle.unit import Unit
from sds.battle.words import Edition, Trait

STAGGERING_DAMAGE = 20
"""Damage in one phase that forces a piloting roll."""
STAGGERED_MODIFIER = 1
"""What that damage adds to the roll."""
TONS_A_KICK_POINT = 5
TONS_A_FALL_POINT = 10


def kick_modifier(rules: Rules) -> int:
    """What a kick adds to the pilot's skill."""
    return -1 if rules.edition is Edition.CORE else -2


def kick_number(unit: Unit, rules: Rules) -> int:
    """What a kick needs before movement and terrain are counted."""
    return unit.crew.piloting + kick_modifier(rules)


def kick_damage(unit: Unit) -> int:
    """The damage of a unit's kick, or 0 when it cannot make one."""
    if not unit.can.kicks or not unit.awake or Trait.CANNOT_KICK in unit.traits:
        return 0
    warm = Trait.TSM in unit.traits and unit.heat is not None and unit.heat.level >= MYOMER_HEAT
    return int(unit.tons // TONS_A_KICK_POINT) * (2 if warm else 1)
