"""The game's words as types. Each value is the name that the wire uses for it."""

from enum import StrEnum
from typing import Self


class Word(StrEnum):
    """A set of names that a newer bridge may add to.

    A name that SDS does not know keeps its spelling and equals no member, so the planner passes
    over it and the model can say what it does not cover.
    """

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, str):
            return None
        stranger = str.__new__(cls, value)
        stranger._name_, stranger._value_ = "", value
        return stranger

    @property
    def known(self) -> bool:
        return bool(self._name_)


class Kind(Word):
    """What sort of unit it is. `kinds.py` says what each can do."""

    MEK = "mek"
    VEHICLE = "vehicle"
    VTOL = "vtol"
    INFANTRY = "infantry"
    BATTLE_ARMOR = "battle_armor"
    PROTOMEK = "protomek"
    TURRET = "turret"
    AERO = "aero"
    PILOT = "pilot"
    OTHER = "other"


class Trait(Word):
    """A state that a unit is in, or equipment of its that works."""

    IMMOBILE = "immobile"
    SHUT_DOWN = "shut_down"
    CRIPPLED = "crippled"
    STUCK = "stuck"
    HULL_DOWN = "hull_down"
    SPOTTING = "spotting"
    WITHDRAWING = "withdrawing"
    FIGHTS_ON = "fights_on"
    MAY_FLEE = "may_flee"
    MAY_EJECT = "may_eject"
    MAY_UNJAM = "may_unjam"
    CANNOT_KICK = "cannot_kick"
    CANNOT_STAND = "cannot_stand"
    RUN_ROLL = "run_roll"
    JUMP_ROLL = "jump_roll"
    PRINCESS_MOVES = "princess_moves"
    PRINCESS_FIRES = "princess_fires"
    MAY_RAM = "may_ram"
    MAY_AIM = "may_aim"
    MAY_DUMP = "may_dump"
    MAY_SHAKE = "may_shake"
    MAY_ENTER = "may_enter"
    MAY_SIDESTEP = "may_sidestep"
    CANNOT_JUMP = "cannot_jump"
    JUMP_BOOSTER = "jump_booster"
    SLOW_TURNS = "slow_turns"
    SUPERHEAVY = "superheavy"
    SUPPORT = "support"
    LARGE = "large"
    AMPHIBIOUS = "amphibious"
    MOUNTAINEER = "mountaineer"
    DUNE_BUGGY = "dune_buggy"
    HIDDEN = "hidden"
    ABANDONED = "abandoned"
    SWARMED = "swarmed"
    LIT = "lit"
    NARCED = "narced"
    TAGGED = "tagged"
    OFF_BOARD = "off_board"
    DROWNS = "drowns"
    ANTI_MEK = "anti_mek"
    FIRE_PROOF = "fire_proof"
    SEARCHLIGHT = "searchlight"
    SEARCHLIGHT_ON = "searchlight_on"
    TSM = "tsm"
    MASC = "masc"
    STEALTH = "stealth"
    ECM = "ecm"
    AMS = "ams"
    C3 = "c3"
    NO_TWIST = "no_twist"
    EXTENDED_TWIST = "extended_twist"
    TURRET = "turret"


class LoadTrait(Word):
    """What is special about one way of firing a weapon."""

    STREAK = "streak"
    ARTEMIS = "artemis"
    INDIRECT = "indirect"
    ARTILLERY = "artillery"
    JAMS = "jams"
    INFERNO = "inferno"
    FLAK = "flak"
    ANTI_INFANTRY = "anti_infantry"
    UNDERWATER = "underwater"
    TAG = "tag"
    NARC = "narc"
    GUIDED = "guided"
    HOMING = "homing"
    LEG_ATTACK = "leg_attack"
    SWARM = "swarm"
    SAME_HEX = "same_hex"


class Part(Word):
    """An armoured location. A quad's front legs go by the names of arms."""

    HEAD = "HD"
    CENTER_TORSO = "CT"
    RIGHT_TORSO = "RT"
    LEFT_TORSO = "LT"
    RIGHT_ARM = "RA"
    LEFT_ARM = "LA"
    RIGHT_LEG = "RL"
    LEFT_LEG = "LL"
    CENTER_LEG = "CL"
    BODY = "BD"
    FRONT = "FR"
    RIGHT_SIDE = "RS"
    LEFT_SIDE = "LS"
    REAR = "RR"
    TURRET = "TU"
    FRONT_TURRET = "FT"
    ROTOR = "RO"
    TROOPERS = "TPRS"
    FIELD_GUNS = "FGUN"
    MAIN_GUN = "MG"
    TORSO = "T"
    LEGS = "L"
    GUN = "GUN"


class Arc(Word):
    """The directions in which a weapon can fire."""

    FORWARD = "forward"
    LEFT_ARM = "left_arm"
    RIGHT_ARM = "right_arm"
    REAR = "rear"
    LEFT_SIDE = "left_side"
    RIGHT_SIDE = "right_side"
    ALL = "all"


class Motive(Word):
    """What a unit moves on."""

    BIPED = "biped"
    QUAD = "quad"
    TRIPOD = "tripod"
    TRACKED = "tracked"
    WHEELED = "wheeled"
    HOVER = "hover"
    VTOL = "vtol"
    WIGE = "wige"
    NAVAL = "naval"
    HYDROFOIL = "hydrofoil"
    FOOT = "leg"
    MOTORIZED = "motorized"
    JUMP = "jump"
    DIVING = "umu"
    SUBMARINE = "submarine"
    NONE = "none"


class Gait(Word):
    """How a unit moved in this round."""

    NONE = "none"
    WALK = "walk"
    RUN = "run"
    JUMP = "jump"
    SPRINT = "sprint"


class Step(Word):
    """One step of a move."""

    FORWARD = "forward"
    BACKWARD = "backward"
    LEFT = "left"
    RIGHT = "right"
    STAND = "stand"
    FLEE = "flee"
    EJECT = "eject"
    UNJAM = "unjam"
    UP = "up"
    DOWN = "down"
    SEARCHLIGHT = "searchlight"
    SHAKE = "shake"
    PRONE = "prone"
    FORWARD_LEFT = "forward_left"
    FORWARD_RIGHT = "forward_right"
    BACKWARD_LEFT = "backward_left"
    BACKWARD_RIGHT = "backward_right"


WAYS = (
    Step.FORWARD,
    Step.FORWARD_RIGHT,
    Step.BACKWARD_RIGHT,
    Step.BACKWARD,
    Step.BACKWARD_LEFT,
    Step.FORWARD_LEFT,
)
"""The steps into another hex, by the hexsides that it lies to the right of straight ahead."""
BACKWARD_STEPS = frozenset({Step.BACKWARD, Step.BACKWARD_LEFT, Step.BACKWARD_RIGHT})


class Blow(Word):
    """A physical attack."""

    KICK_LEFT = "kick_left"
    KICK_RIGHT = "kick_right"
    PUNCH_LEFT = "punch_left"
    PUNCH_RIGHT = "punch_right"
    CLUB = "club"
    PUSH = "push"
    BRUSH_LEFT = "brush_left"
    BRUSH_RIGHT = "brush_right"


class BlowTable(Word):
    """The part of the body on which a physical attack's location is rolled."""

    KICK = "kick"
    PUNCH = "punch"
    FULL = "full"


class Edition(Word):
    """The rulebook that a game is played by."""

    TOTAL_WARFARE = "total_warfare"
    CORE = "core"


class Feature(Word):
    """Something in a hex, named as in MegaMek's board files."""

    WOODS = "woods"
    JUNGLE = "jungle"
    FOLIAGE_HEIGHT = "foliage_elev"
    WATER = "water"
    RAPIDS = "rapids"
    ROUGH = "rough"
    RUBBLE = "rubble"
    SAND = "sand"
    TUNDRA = "tundra"
    MAGMA = "magma"
    PLANTED_FIELDS = "planted_fields"
    HEAVY_INDUSTRIAL = "heavy_industrial"
    PAVEMENT = "pavement"
    ROAD = "road"
    SWAMP = "swamp"
    MUD = "mud"
    ICE = "ice"
    SNOW = "snow"
    FIRE = "fire"
    SMOKE = "smoke"
    GEYSER = "geyser"
    BUILDING = "building"
    BUILDING_STRENGTH = "bldg_cf"
    BUILDING_HEIGHT = "bldg_elev"
    BUILDING_CLASS = "bldg_class"
    BUILDING_ARMOR = "bldg_armor"
    BASEMENT = "bldg_basement_type"
    COLLAPSED_BASEMENT = "bldg_base_collapsed"
    BRIDGE = "bridge"
    BRIDGE_STRENGTH = "bridge_cf"
    BRIDGE_HEIGHT = "bridge_elev"
    FUEL_TANK = "fuel_tank"
    FUEL_TANK_HEIGHT = "fuel_tank_elev"
    IMPASSABLE = "impassable"
    CLIFF_TOP = "cliff_top"
    MINEFIELD = "minefield"
    ULTRA_SUBLEVEL = "ultra_sublevel"
    HAZARDOUS_LIQUID = "hazardous_liquid"
    BLACK_ICE = "black_ice"
