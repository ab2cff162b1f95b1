"""One unit in a game, as a row of the state. Words are held as their `sds.rules.codes`."""

from typing import Annotated

from sds.battle.hexes import FACINGS
from sds.battle.jit import Record
from sds.battle.paths import MOVER
from sds.battle.poses import POSE
from sds.rules.codes import SLOTS
from sds.rules.records import Byte, Many, Rough, StateRow, Wide

MOST_COMPONENTS, MOST_LOADS, MOST_ATTACKS = 128, 80, 48
MOST_STEPS, MOST_ROLLS, MOST_TURNS = 96, 48, 256
LONGEST_JUMP = 32
UNLIMITED, EMPTY = -1, -2
"""The magazine of a weapon that needs none, and of one whose unit carries nothing for it."""


class LocationRow(StateRow):
    present: bool
    leg: bool
    case_level: int
    full_armor: int
    full_structure: int

    armor: int  # in points of damage, of which hardened armour takes two a point
    rear_armor: int
    structure: int
    lost: bool
    flooded: bool
    stabilizer_hit: bool
    fired: bool  # whether a weapon in it has fired in this round
    opened: bool  # whether it has taken a critical hit in this phase
    criticals: int  # those of a ProtoMek
    pod: int  # a Narc pod, as `electronics` has it

    # A bit for each kind of device.
    fitted: Wide
    working: Wide
    broken: Wide


class ComponentRow(StateRow):
    kind: int
    location: int
    equipment: int  # the id that the pieces of a thing share, or NONE for a system
    first_piece: bool
    slots: int
    explosion: int
    amount: int  # as on the wire; for a field gun, the troopers without whom it falls silent
    modifier: int
    gadget: int  # or NONE
    energy: bool
    magazine: int  # for a bin or an anti-missile system, the first bin of its munition
    guides: int  # for fire control, the mount of its weapon

    hits: int
    armored_slots: int
    rounds: int
    out: bool  # of action, for good
    jammed: bool
    shelled: bool  # whether it is artillery that has fired in this round
    blown_off: bool  # whether it was whole when its limb was blown off
    live: bool  # whether it is a bin that would explode if it were hit
    stock: int  # for the first bin of a munition, the rounds in all of its bins that work
    guided: bool  # for a weapon, whether it has fire control that works


class LoadRow(StateRow):
    """One way to fire a weapon. The loads of a weapon are next to each other."""

    mount: int  # the weapon's component
    location: int
    arc: int
    twists: bool
    played: bool  # whether the model fires it, as it does not torpedoes
    use: int
    harm: int
    ranges: Annotated[Many[int], 3]
    minimum_range: int
    sound_modifiers: Annotated[Many[int], 3]  # as they would be with no damage
    damage: Annotated[Many[Rough], 3]  # of each projectile
    mean_damage: Annotated[Many[Rough], (2, 3)]  # by whether it has lost its guidance, and range
    most_damage: Rough
    heat: int
    magazine: int
    rounds_fired: int
    per_trooper: int  # the projectiles that a weapon fires, or each trooper's if they all have one
    carried_by_all: bool
    small_arm: bool
    platoon_damage: int  # what one weapon does to a platoon, besides its dice
    burst_dice: int
    group: int
    cluster_modifier: int
    jam_number: int
    heat_given: int
    heat_dice: int
    streak: bool
    artemis: bool
    narc_capable: bool
    semi_guided: bool
    indirect: bool
    inferno: bool
    precision: bool
    flak: bool
    same_hex: bool
    on_the_move: bool  # whether it can be fired after moving
    computer_aided: bool  # whether a targeting computer helps it
    was_guided: bool

    ready: bool
    rounds: int
    unguided: bool
    modifiers: Annotated[Many[int], 3]


class CrewRow(StateRow):
    gunnery: int
    piloting: int  # the skill alone, with no damage counted
    hits: int
    unconscious: bool
    knocked_out: bool  # in this round
    ejected: bool


class VehicleRow(StateRow):
    lost_points: int
    motive_grades: int  # a bit for each
    immobilized: bool
    engine_hit: bool
    driver_hit: bool
    commander_hit: bool
    stunned_rounds: int
    sensor_hits: int
    rotor_destroyed: bool
    turret_locked: bool
    turret_jammed: bool
    turret_ever_jammed: bool
    passengers: int
    last_hit: int  # its damage
    cargo_damage: int  # what its passengers have yet to suffer


class BoosterRow(StateRow):
    strain: int
    used: bool  # in this round
    was_used: bool  # in the last


class DesignRow(StateRow):
    """What never changes. A design is the unit as it was first seen, whole or damaged."""

    mek: bool
    quad: bool
    protomek: bool
    vehicle: bool  # or a VTOL or a turret, whose crews are alike
    emplaced: bool
    driven: bool  # whether it gains by a road
    flies: bool
    wige: bool
    squad: bool  # infantry or battle armour
    platoon: bool
    mechanized: bool
    anti_mek: bool
    myomer_booster: bool
    has_turret: bool
    has_tag: bool
    has_artillery: bool
    troop_space: float  # in tons
    troopers: int
    rams: bool
    size_modifier: int
    boxy: bool
    motive: int
    height: int
    armor: int
    walk: int
    jump: int  # a vehicle's
    twists: int  # a bit for each number of hexsides that it can turn its torso or turret
    engine_sinking: int
    climate_heat: int
    walking_heat: int
    running_heat: int
    jumping_heat: Annotated[Many[int], LONGEST_JUMP + 1]
    wing_lift: int  # as it would be with no hits
    fusion: bool
    auto_eject: bool
    laser_sinks: bool
    heavy_duty_gyro: bool
    small_cockpit: bool
    armored_motive_system: bool
    cased: bool  # whether a vehicle has CASE
    lower_arm_spoils_aim: bool
    a_point_of_defence: float  # in Battle Value
    a_point_of_offence: float


class Systems(StateRow):
    """What follows from the damage. `systems.take_stock` keeps it up to date."""

    fitted: Wide  # a bit for each kind of device
    working: Wide
    broken: Wide
    gadgets: int  # a bit for each kind that works
    troopers: int
    strength: float  # the share of its troopers that are left, or 1
    engine_hits: int
    gyro_hits: int
    gyro_damage: int  # 0 for one that keeps its balance, 1 if damaged, and more if destroyed
    sensor_hits: int
    life_support_hits: int
    lost_legs: int
    bad_hips: int
    bad_actuators: int
    enhanced_legs: bool
    walk: int  # before heat. It may be below zero, which myomer has to make up
    jump: int
    wading_jump: int
    piloting: int  # the target of a plain piloting roll, were the unit able to make one
    sinking: int  # out of water
    leg_sinking: int


class PendingRoll(StateRow):
    """A piloting roll that is owed at the end of the phase."""

    reason: int
    modifier: int
    certain: bool  # whether the Mek falls with no roll


class AttackRow(StateRow):
    """A shot or a blow: one that is on offer, or one that has been declared."""

    target: int
    to_hit: int
    load: int  # or NONE for a blow
    mark: int
    indirect: bool
    aims: int  # a bit for each facing of the torso or turret from which a shot bears
    blow: int  # or NONE for a shot
    damage: int
    chart: int
    club: int

    # How things stood before any attack of the phase was resolved.
    side: int
    covered: bool
    guidance: int
    jammed: bool
    each: Rough  # the damage of a projectile
    salvo: int  # how many troopers fire it, or 1
    mean_damage: Rough
    fired: bool
    defence: int  # the anti-missile system that engages it


class Combatant(StateRow):
    index: int  # its place in the state, by which other units name it
    side: int
    tons: float
    layer: int  # of the state's footing and terrain
    design: DesignRow
    crew: CrewRow
    vehicle: VehicleRow
    systems: Systems

    hex: Wide  # or NONE
    q: int  # the hex's axial coordinates
    r: int
    level: int  # the hex's
    neighbours: Annotated[Many[Wide], FACINGS]  # by facing, or OFF_BOARD
    elevation: int
    facing: int
    aim: int
    prone: bool
    unsteadiness: int  # what its hex adds to a piloting roll
    ceiling: int  # the top of whatever stands in its hex
    in_the_open: bool
    afloat: bool  # whether there is open water in its hex
    indoors: bool
    walls: int  # the strength of the building that it is in or on
    on_bog: bool  # whether it stands on ground in which it can stick
    heat: int
    shut_down: bool
    hiding: bool  # whether its stealth armour is on
    stuck_by: int  # the visit by which it came into the bog that holds it, or NONE
    loss: int  # set as it is destroyed, or NONE
    in_play: bool  # cleared as that phase ends
    last_round: int  # the round in which it was
    falls: int
    explosions: int
    fell_in: int  # the round of its last fall, or NONE
    network: int  # or 0
    boosters: Annotated[Many[BoosterRow], 2]  # by gadget
    carried_by: int  # or NONE
    clings_to: int  # the Mek that it swarms, or NONE
    swarmer: int  # or NONE
    throwing_dice: int  # of damage, once it has thrown its swarm off
    ranged_on: Wide  # the hex that its last indirect shell was aimed at, or NONE
    adjustment: int  # what that takes off another shell at the same hex

    # This round's.
    gait: int
    hexes: int
    attacker_modifier: int
    target_modifier: int
    spent: int
    skidded: bool
    ramming: int  # the enemy that it charges or falls upon, or NONE
    built_heat: int
    outside_heat: int
    spots: bool
    spotted: int  # the enemy that it spots, or NONE if that is not known
    tags: int  # the enemy that it has tagged, or NONE
    tagged: bool
    boost_failed: bool
    lifted_off: bool
    boarded: bool
    dismounted: bool
    path_length: int
    path: Annotated[Many[Wide], MOST_STEPS]

    # This phase's.
    done: bool
    battered: int  # damage taken
    roll_count: int
    rolls: Annotated[Many[PendingRoll], MOST_ROLLS]
    attack_count: int
    attacks: Annotated[Many[AttackRow], MOST_ATTACKS]
    named_in: Annotated[Many[Byte], MOST_TURNS]  # 1 in the turns that are for certain units

    pose: Annotated[Record, POSE]  # as `places.pose_of` last left it
    movers: Annotated[Record, (MOVER, (1,))]  # as `movement.mover_of` last left it

    locations: Annotated[Many[LocationRow], SLOTS]
    component_count: int
    components: Annotated[Many[ComponentRow], MOST_COMPONENTS]
    load_count: int
    loads: Annotated[Many[LoadRow], MOST_LOADS]
