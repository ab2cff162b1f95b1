"""The words for what happens in a game."""

from enum import Enum, StrEnum, auto

from sds.battle.physical import STAGGERING_DAMAGE


class Source(StrEnum):
    """What damage comes from."""

    WEAPON = "weapon"
    BLOW = "physical attack"
    FALL = "fall"
    SKID = "skid"
    MAGMA = "magma"
    EXPLOSION = "explosion"
    SHELL = "artillery"
    COLLAPSE = "collapse"


class Harm(Enum):
    """The sorts of damage that special armour tells apart."""

    OTHER = auto()
    ENERGY = auto()
    BALLISTIC = auto()
    MISSILE = auto()
    PHYSICAL = auto()


class Use(Enum):
    """What firing a load does."""

    FIRE = auto()
    NARC = auto()
    TAG = auto()
    ARTILLERY = auto()
    LEG_ATTACK = auto()
    SWARM = auto()
    TEARING = auto()  # what battle armour does to the Mek that it swarms


class Mark(Enum):
    """What a shot at an enemy is aimed at: the enemy, its building or its hex."""

    UNIT = auto()
    BUILDING = auto()
    HEX = auto()


class Gadget(Enum):
    """Equipment that the wire gives only by name. The boosters come first, and C3 last."""

    MASC = auto()
    SUPERCHARGER = auto()
    C3_SLAVE = auto()
    C3_MASTER = auto()
    C3_PEER = auto()


class Loss(StrEnum):
    """Why a unit left play."""

    HEAD = "head destroyed"
    COCKPIT = "cockpit destroyed"
    CENTER_TORSO = "centre torso destroyed"
    TORSO = "torso destroyed"
    HULL = "hull destroyed"
    TURRET = "turret blown off"
    ENGINE = "engine destroyed"
    EXPLOSION = "explosion"
    FUEL = "fuel explosion"
    CREW = "crew killed"
    FLOODED = "flooded"
    EJECTED = "pilot ejected"
    SKIDDED_OFF = "skidded off the board"
    PUSHED_OFF = "pushed off the board"
    MAGMA = "sank in magma"
    CRASH = "crashed"
    TROOPERS = "troopers killed"
    COLLAPSE = "building collapsed"
    CARRIER = "lost with its carrier"
    RETREATED = "retreated"


class RollReason(StrEnum):
    """What calls for a piloting roll, or causes a fall."""

    DAMAGE = f"{STAGGERING_DAMAGE} or more damage"
    GYRO = "a gyro hit"
    ACTUATOR = "a leg actuator hit"
    LOST_LEG = "a lost leg"
    SHUTDOWN = "a shutdown"
    KICK = "a kick"
    MISSED_KICK = "a missed kick"
    PUSH = "a push"
    CHARGED = "being charged"
    CHARGING = "its own charge"
    FALLEN_UPON = "being fallen upon"
    FALLING_UPON = "its own death from above"
    MISSED_DEATH_FROM_ABOVE = "a missed death from above"
    DROP = "a drop"
    GROUND = "the ground"
    SKID = "a skid"
    STANDING = "standing up"
    RUNNING = "running with damage"
    LANDING = "landing with damage"
    LANDING_ON_ICE = "landing on ice"
    BROKEN_ICE = "ice that broke"
    COLLAPSE = "a collapse"
    DISLODGING = "dropping on a swarm"


class Effect(StrEnum):
    """What a critical hit does, where it is not simply to break a component."""

    BLOWN_OFF = "blown off"
    MOTIVE_DAMAGE = "motive damage"
    SYSTEMS = "systems"
    CARGO = "cargo"
    DRIVER = "driver hit"
    COMMANDER = "commander hit"
    STUNNED = "crew stunned"
    CREW_KILLED = "crew killed"
    WEAPON_JAMMED = "weapon jammed"
    WEAPON_DESTROYED = "weapon destroyed"
    STABILIZER = "stabilizer"
    SENSORS = "sensors"
    ENGINE = "engine"
    FUEL = "fuel tank"
    AMMUNITION = "ammunition"
    TURRET_JAMMED = "turret jammed"
    TURRET_LOCKED = "turret locked"
    ROTOR_DAMAGE = "rotor damage"
    FLIGHT_STABILIZER = "flight stabilizer"
    ROTOR_DESTROYED = "rotor destroyed"
    TURRET_BLOWN_OFF = "turret blown off"


class LineKind(Enum):
    """The kinds of line in a game's log."""

    SHOT = auto()  # target, load, to-hit number, roll
    BLOW = auto()  # target, blow, to-hit number, roll
    CHARGE = auto()  # target, nothing, to-hit number, roll
    DEATH_FROM_ABOVE = auto()  # the same
    HIT = auto()  # location, damage, source
    COMPONENT_HIT = auto()  # location, component
    CRITICAL = auto()  # location, effect
    LOCATION_LOST = auto()  # location
    LOCATION_FLOODED = auto()  # location
    EXPLOSION = auto()  # location, component or NONE for all ammunition, damage
    FALL = auto()  # reason
    PILOT_HURT = auto()  # hits, whether unconscious
    SHUTDOWN = auto()
    KILL = auto()  # loss, attacker


class StepRefusal(StrEnum):
    """Why a step of a move is not allowed."""

    IMMOBILE = "it cannot move"
    UNKNOWN_STEP = "the model has no such step within a move"
    CANNOT_STAND = "it cannot stand up"
    PRONE = "it is prone"
    OFF_BOARD = "that is off the board"
    ENEMY = "an enemy holds that hex"
    BARRED = "it cannot enter that hex that way"
    TOO_LOW = "it cannot fly lower there"
    POINTS = "it has too few movement points"
    CHARGE = "a charge ends as it enters its target's hex"
    TAKEN = "that hex is taken"
    CAUGHT = "it must stop in an enemy's hex"
    NO_FLOOR = "there is no such floor"


class Throw(Enum):
    """The ways in which the dice are used."""

    ONE_DIE = auto()
    TWO_DICE = auto()
    PICK = auto()
