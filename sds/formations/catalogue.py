"""The 33 formations and what each asks of a force."""

from sds.formations.criteria import (
    Formation,
    all_but,
    armor,
    at_least,
    carries,
    damage,
    damage_at_most,
    half,
    jump,
    one_weapon,
    role,
    three_quarters,
    walk,
    walk_at_most,
    weight,
)
from sds.formations.facts import Armament, Role, WeightClass

LIGHT, MEDIUM, HEAVY = WeightClass.LIGHT, WeightClass.MEDIUM, WeightClass.HEAVY

_HEAVY_UP = weight(HEAVY, WeightClass.COLOSSAL)
_HEAVY_DOWN = weight(WeightClass.ULTRA_LIGHT, HEAVY)
_LONG_RANGED = role(Role.SNIPER, Role.MISSILE_BOAT)
_CAVALRY = role(Role.STRIKER, Role.SKIRMISHER)
_AUTOCANNON = (Armament.AC, Armament.LBX, Armament.UAC)
_ASSAULT_CORE = (
    three_quarters(damage(25, at=7)),
    at_least(3, _HEAVY_UP),
    (*at_least(1, role(Role.JUGGERNAUT)), *at_least(2, role(Role.SNIPER))),
)
_BATTLE_CORE = (half(_HEAVY_UP), at_least(3, role(Role.BRAWLER, Role.SNIPER, Role.SKIRMISHER)))

_FORMATIONS = (
    Formation(
        "Assault",
        "Assault",
        lightest=MEDIUM,
        every_unit=(armor(135),),
        others=_ASSAULT_CORE,
        ideal_role=Role.JUGGERNAUT,
    ),
    Formation(
        "Anvil",
        "Assault",
        lightest=MEDIUM,
        every_unit=(armor(105),),
        others=(half(carries(*_AUTOCANNON, Armament.SRM, Armament.LRM)),),
        house="FWL",
    ),
    Formation(
        "Fast Assault",
        "Assault",
        lightest=MEDIUM,
        every_unit=(armor(135), walk(5) | jump(1)),
        others=_ASSAULT_CORE,
    ),
    Formation(
        "Hunter",
        "Assault",
        others=(half(role(Role.JUGGERNAUT, Role.AMBUSHER)),),
        ideal_role=Role.AMBUSHER,
    ),
    Formation("Battle", "Battle", others=_BATTLE_CORE, ideal_role=Role.BRAWLER),
    Formation(
        "Berserker/Close",
        "Battle",
        others=_BATTLE_CORE,
        ideal_role=Role.BRAWLER,
        takes_vehicles=False,
    ),
    Formation("Heavy Battle", "Battle", lightest=MEDIUM, others=(half(_HEAVY_UP),)),
    Formation(
        "Light Battle",
        "Battle",
        heaviest=HEAVY,
        others=(three_quarters(weight(LIGHT, LIGHT)), at_least(1, role(Role.SCOUT))),
    ),
    Formation("Medium Battle", "Battle", heaviest=HEAVY, others=(half(weight(MEDIUM, MEDIUM)),)),
    Formation(
        "Rifle",
        "Battle",
        lightest=MEDIUM,
        every_unit=(walk(4),),
        others=(three_quarters(_HEAVY_DOWN), half(carries(*_AUTOCANNON))),
        house="FS",
    ),
    Formation(
        "Command",
        "Command",
        takes_vehicles=False,
        others=(
            half(role(Role.SNIPER, Role.MISSILE_BOAT, Role.SKIRMISHER, Role.JUGGERNAUT)),
            at_least(1, role(Role.BRAWLER, Role.STRIKER, Role.SCOUT)),
        ),
    ),
    Formation(
        "Order",
        "Command",
        house="DC",
        undecidable="it asks for units of one model, and MegaMek's test of that divides by zero",
    ),
    Formation("Fire", "Fire", others=(three_quarters(_LONG_RANGED),), ideal_role=Role.MISSILE_BOAT),
    Formation(
        "Anti-Air",
        "Fire",
        others=(
            three_quarters(_LONG_RANGED),
            at_least(2, carries(Armament.AC, Armament.LBX, Armament.ARTILLERY)),
        ),
    ),
    Formation("Artillery Fire", "Fire", others=(at_least(2, carries(Armament.ARTILLERY)),)),
    Formation(
        "Direct Fire", "Fire", every_unit=(damage(10, at=18),), others=(at_least(2, _HEAVY_UP),)
    ),
    Formation("Fire Support", "Fire", others=(at_least(3, carries(Armament.INDIRECT)),)),
    Formation("Light Fire", "Fire", heaviest=MEDIUM, others=(half(_LONG_RANGED),)),
    Formation(
        "Pursuit",
        "Pursuit",
        heaviest=MEDIUM,
        others=(three_quarters(walk(6)), at_least(1, one_weapon(5, at=15))),
        ideal_role=Role.STRIKER,
    ),
    Formation(
        "Probe",
        "Pursuit",
        heaviest=HEAVY,
        every_unit=(damage(10, at=9),),
        others=(three_quarters(walk(6)),),
    ),
    Formation("Sweep", "Pursuit", heaviest=MEDIUM, every_unit=(walk(5), damage(10, at=6))),
    Formation(
        "Recon",
        "Recon",
        every_unit=(walk(5),),
        others=(at_least(2, role(Role.SCOUT, Role.STRIKER)),),
        ideal_role=Role.SCOUT,
    ),
    Formation(
        "Heavy Recon",
        "Recon",
        every_unit=(walk(4),),
        others=(at_least(2, walk(5)), at_least(2, role(Role.SCOUT)), at_least(1, _HEAVY_UP)),
    ),
    Formation("Light Recon", "Recon", heaviest=LIGHT, every_unit=(walk(6), role(Role.SCOUT))),
    Formation(
        "Security",
        "Security",
        others=(
            at_least(1, role(Role.SCOUT, Role.STRIKER)),
            at_least(1, _LONG_RANGED),
            all_but(1, _HEAVY_DOWN),
        ),
    ),
    Formation(
        "Striker/Cavalry",
        "Striker/Cavalry",
        heaviest=HEAVY,
        every_unit=(walk(5) | jump(4),),
        others=(half(_CAVALRY),),
        ideal_role=Role.STRIKER,
    ),
    Formation(
        "Hammer", "Striker/Cavalry", every_unit=(walk(5),), ideal_role=Role.STRIKER, house="FWL"
    ),
    Formation(
        "Heavy Striker/Cavalry",
        "Striker/Cavalry",
        lightest=MEDIUM,
        every_unit=(walk(4),),
        others=(at_least(3, _HEAVY_UP), at_least(2, _CAVALRY), at_least(1, one_weapon(5, at=18))),
    ),
    Formation("Horde", "Striker/Cavalry", heaviest=LIGHT, every_unit=(damage_at_most(10, at=9),)),
    Formation(
        "Light Striker/Cavalry",
        "Striker/Cavalry",
        heaviest=MEDIUM,
        every_unit=(walk(5),),
        others=(at_least(2, one_weapon(5, at=18)), at_least(2, _CAVALRY)),
    ),
    Formation("Ranger", "Striker/Cavalry", heaviest=HEAVY, ideal_role=Role.SKIRMISHER),
    Formation("Support", "Support"),
    Formation(
        "Urban", "Urban", others=(half(jump(1)), half(walk_at_most(4))), ideal_role=Role.AMBUSHER
    ),
)

CATALOGUE: dict[str, Formation] = {formation.name: formation for formation in _FORMATIONS}
