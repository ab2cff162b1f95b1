"""What lies under a unit's armour. internals.proto documents each field."""

from dataclasses import dataclass

from sds.battle.words import Part, Word

FATAL_ENGINE_HITS = 3


class Device(Word):
    """What a component is."""

    ENGINE = "engine"
    GYRO = "gyro"
    COCKPIT = "cockpit"
    SENSORS = "sensors"
    LIFE_SUPPORT = "life_support"
    SHOULDER = "shoulder"
    UPPER_ARM = "upper_arm"
    LOWER_ARM = "lower_arm"
    HAND = "hand"
    HIP = "hip"
    UPPER_LEG = "upper_leg"
    LOWER_LEG = "lower_leg"
    FOOT = "foot"
    WEAPON = "weapon"
    ANTI_MISSILE = "anti_missile"
    BIN = "bin"
    HEAT_SINK = "heat_sink"
    JUMP_JET = "jump_jet"
    PARTIAL_WING = "partial_wing"
    TARGETING_COMPUTER = "targeting_computer"
    FIRE_CONTROL = "fire_control"
    ECM = "ecm"
    STEALTH = "stealth"
    TSM = "tsm"
    ACTUATOR_ENHANCEMENT = "aes"
    CLUB = "club"
    CLAW = "claw"
    TALON = "talon"
    OTHER = "other"


class DeviceTrait(Word):
    """What is special about a piece of equipment."""

    ENERGY = "energy"
    BALLISTIC = "ballistic"
    MISSILE = "missile"
    DIRECT_FIRE = "direct_fire"
    ROTARY = "rotary"
    ONE_SHOT = "one_shot"
    JAMMED = "jammed"
    INFERNO = "inferno"
    PRECISION = "precision"
    ARMOR_PIERCING = "armor_piercing"
    BLOWN_OFF = "blown_off"


class Build(Word):
    """What is special about a whole unit or its crew."""

    FUSION = "fusion"
    AUTO_EJECT = "auto_eject"
    INDUSTRIAL = "industrial"
    SUPERHEAVY = "superheavy"
    SUPPORT = "support"
    CONVERTIBLE = "convertible"
    DUAL_TURRET = "dual_turret"
    LASER_SINKS = "laser_sinks"
    NETWORKED = "networked"
    QUIRKS = "quirks"
    ABILITIES = "abilities"


class Armor(Word):
    """A type of armour."""

    STANDARD = "standard"
    PRIMITIVE = "primitive"
    FERRO_FIBROUS = "ferro_fibrous"
    LIGHT_FERRO_FIBROUS = "light_ferro_fibrous"
    HEAVY_FERRO_FIBROUS = "heavy_ferro_fibrous"
    PROTOTYPE_FERRO_FIBROUS = "ferro_fibrous_prototype"
    STEALTH = "stealth"
    VEHICULAR_STEALTH = "vehicular_stealth"
    HARDENED = "hardened"
    REFLECTIVE = "reflective"
    REACTIVE = "reactive"
    FERRO_LAMELLOR = "ferro_lamellor"
    BALLISTIC_REINFORCED = "ballistic_reinforced"


class Structure(Word):
    """A type of internal structure. A vehicle's has no name."""

    VEHICLE = ""
    STANDARD = "standard"
    ENDO_STEEL = "endo_steel"
    PROTOTYPE_ENDO_STEEL = "endo_steel_prototype"
    ENDO_COMPOSITE = "endo_composite"


class Gyro(Word):
    NONE = ""
    STANDARD = "standard_gyro"
    XL = "xl_gyro"
    COMPACT = "compact_gyro"
    HEAVY_DUTY = "heavy_duty_gyro"


class Cockpit(Word):
    NONE = ""
    STANDARD = "standard_cockpit"
    SMALL = "small_cockpit"
    PRIMITIVE = "primitive_cockpit"
    COMMAND_CONSOLE = "command_console"


@dataclass(frozen=True, slots=True)
class Component:
    """A system or a piece of equipment, as far as it lies in one location."""

    kind: Device
    location: Part
    id: int | None = None
    name: str = ""
    slots: int = 0
    hits: int = 0
    armored_slots: int = 0
    disabled: bool = False
    explosion: int = 0
    amount: int = 0
    modifier: int = 0
    linked: int | None = None
    ammunition: str = ""
    traits: frozenset[DeviceTrait] = frozenset()


@dataclass(frozen=True, slots=True)
class VehicleDamage:
    lost_points: int = 0
    motive_grades: frozenset[int] = frozenset()
    immobilized: bool = False
    engine_hit: bool = False
    driver_hit: bool = False
    commander_hit: bool = False
    stunned_rounds: int = 0
    sensor_hits: int = 0
    stabilizers: frozenset[Part] = frozenset()
    turret_locked: bool = False
    turret_jammed: bool = False
    turret_ever_jammed: bool = False


@dataclass(frozen=True, slots=True)
class Internals:
    walk: int
    piloting: int
    components: tuple[Component, ...] = ()
    engine_sinking: int = 0
    armor: Armor = Armor.STANDARD
    structure: Structure = Structure.STANDARD
    gyro: Gyro = Gyro.STANDARD
    cockpit: Cockpit = Cockpit.STANDARD
    traits: frozenset[Build] = frozenset()
    breached: frozenset[Part] = frozenset()
    vehicle: VehicleDamage | None = None
    troop_space: float = 0.0
