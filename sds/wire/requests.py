"""Decodes and checks a request: the battle, the settings, and what each actor is allowed."""

from contextlib import suppress
from dataclasses import replace

from sds.battle.character import HIGHEST, Character
from sds.battle.hexes import Hex
from sds.battle.orders import Building, MoveOrder, Shot, Strike, Target
from sds.battle.state import (
    FULL_STRENGTH,
    Actor,
    Battle,
    Declared,
    Mission,
    Phase,
    Player,
    Rejection,
    Rules,
    Settings,
    Shell,
    ShotOption,
    Turn,
)
from sds.battle.structures import damaged
from sds.battle.unit import Allegiance, Unit
from sds.battle.words import Blow, BlowTable, Edition, Step
from sds.errors import SdsError
from sds.objectives import groups
from sds.tactics.memory import EDGES, Memory
from sds.tactics.plays import PLAYBOOK
from sds.wire import checks, limits
from sds.wire.boards import BoardCache
from sds.wire.checks import MalformedError, Size, between, each, modifier, name, part, remembered
from sds.wire.objectives import decode_objectives
from sds.wire.units import MAX_DAMAGE, decode_allegiance, decode_unit
from sds.wire.v1 import battle_pb2, bot_pb2

PHASES = {bot_pb2.Phase.Value(f"PHASE_{phase.name}"): phase for phase in Phase}

_MAX_PLAYERS = 256
_MAX_TURNS = 4 * limits.MAX_UNITS
_MAX_ATTACKS = 50_000
_MAX_REJECTIONS = 100
_MAX_STEPS = 1_000
_MAX_FLIGHT = 100
_NEED_A_STANCE = (Phase.MOVEMENT, Phase.FIRING, Phase.PHYSICAL)


def decode_turn(request: bot_pb2.ActivateRequest, boards: BoardCache | None = None) -> Turn:
    """Read a request. Without `boards` it must hold its whole board.

    Raises `BoardNeededError` for a key that is not kept, and `MalformedError` for any other fault.
    """
    if request.phase not in PHASES:
        raise MalformedError("phase", f"must be one of {', '.join(Phase)}")
    phase = PHASES[request.phase]
    battle = decode_battle(request.battle, boards)
    size = battle.board.width, battle.board.height
    declared = each("declared", request.declared, _MAX_ATTACKS, _declared, size)
    return Turn(
        phase=phase,
        battle=battle,
        actors=() if phase is Phase.REVIEW else _actors(request, phase, battle, size),
        declared=tuple(attack for attack in declared if _can_be_followed(attack, battle)),
        settings=decode_settings(request.settings),
        memory=_checked_memory(request.memory, battle),
        rejected=each("rejected", request.rejected, _MAX_REJECTIONS, _rejection, size),
    )


def decode_battle(message: battle_pb2.Battle, boards: BoardCache | None = None) -> Battle:
    """Read a request's battle. Its units come out in order of id."""
    return part("battle", _battle, message, boards or BoardCache())


def recorded_battle(message: battle_pb2.Battle, boards: BoardCache) -> Battle | None:
    """None for a battle that the service refused, whose turn is recorded as a fallback."""
    with suppress(MalformedError):
        return decode_battle(message, boards)
    return None


def decode_settings(message: bot_pb2.Settings) -> Settings:
    """Read a request's settings."""
    if message.tactic and message.tactic not in PLAYBOOK:
        raise MalformedError("settings.tactic", f"must be empty or one of {', '.join(PLAYBOOK)}")
    return Settings(
        faction=name("settings.faction", message.faction) or None,
        any_size=message.any_size,
        level=between("settings.level", message.level, 0, FULL_STRENGTH) or FULL_STRENGTH,
        tactic=message.tactic or None,
        character=decode_character("settings.character", message),
        morale=message.morale,
        talks=message.talks,
    )


def decode_character(field: str, holder: bot_pb2.Settings | battle_pb2.Mission) -> Character | None:
    if not holder.HasField("character"):
        return None
    sliders = (getattr(holder.character, slider) for slider in Character._fields)
    return Character(*(between(field, setting, 0, HIGHEST) for setting in sliders))


def decode_memory(text: str, battle: Battle) -> Memory:
    """Read a request's memory, all of whose hexes must be on this battle's board."""
    checks.at_most("memory", text, limits.MAX_MEMORY_LENGTH, "characters")
    try:
        memory = Memory.load(text)
    except SdsError as error:
        raise MalformedError("memory", str(error)) from error
    _check_names(memory)
    places = [contact.hex for contact in memory.contacts.values()]
    for orders in (*memory.force_orders.values(), *memory.unit_orders.values()):
        places += (*orders.waypoints, *orders.shelling)
    places += [area.hex for one in memory.objectives.given for area in one.areas]
    if not all(place in battle.board for place in places):
        raise MalformedError("memory", "it names a hex off this board, so it is another game's")
    return memory


def _check_names(memory: Memory) -> None:
    orders = (memory.side_orders, *memory.force_orders.values(), *memory.unit_orders.values())
    for slider, setting in (item for order in orders for item in order.sliders.items()):
        if slider not in Character._fields or not 0 <= setting <= HIGHEST:
            raise MalformedError("memory", f"{slider!r:.80} at {setting} is no slider's setting")
    schemes = (*memory.schemes.values(), *memory.unit_schemes.values())
    tactics = [order.tactic for order in orders] + [scheme.tactic for scheme in schemes]
    for tactic in tactics + [posture.tactic for posture in memory.postures.values()]:
        if tactic is not None and tactic not in PLAYBOOK:
            raise MalformedError("memory", f"{tactic!r:.80} is not a tactic")
    for objective in memory.objectives.given:
        if objective.parts or objective.edge not in ("", *groups.EDGES) or objective.worth < 1:
            raise MalformedError("memory", f"{objective.id!r:.80} is not an objective in words")
    for order in orders:
        if order.flee is not None and order.flee not in EDGES:
            raise MalformedError("memory", f"{order.flee!r:.80} is not an edge")


def _checked_memory(text: str, battle: Battle) -> str:
    decode_memory(text, battle)
    return text


def _battle(message: battle_pb2.Battle, boards: BoardCache) -> Battle:
    checks.at_most("units", message.units, limits.MAX_UNITS, "units")
    board = part("board", boards.resolve, message.board)
    size = board.width, board.height
    units = each("units", message.units, limits.MAX_UNITS, decode_unit, size)
    checks.unique("units", "id", (unit.id for unit in units))
    if strengths := each(
        "structures", message.structures, limits.MAX_BOARD_HEXES, _structure, size
    ):
        board = damaged(board, strengths)
    shells = each("shells", message.shells, _MAX_ATTACKS, _shell)
    return Battle(
        objectives=decode_objectives(message.objectives, size),
        shells=tuple(shell for shell in shells if shell.hex in board),
        round=between("round", message.round, 0, checks.MAX_ROUND),
        board=board,
        units=tuple(sorted(units, key=lambda unit: unit.id)),
        players=each("players", message.players, _MAX_PLAYERS, _player),
        rules=part("rules", _rules, message.rules),
        mission=part("mission", _mission, message.mission, size),
        turn_queue=each("turn_queue", message.turn_queue, _MAX_TURNS, _player_name),
    )


def _structure(message: battle_pb2.Structure, size: Size) -> tuple[Hex, int]:
    place = part("hex", checks.place, message.hex, size)
    return place, between("strength", message.strength, 0, MAX_DAMAGE)


def _shell(message: battle_pb2.Shell) -> Shell:
    rounds = between("rounds", message.rounds, 0, _MAX_FLIGHT)
    damage = between("damage", message.damage, 0, MAX_DAMAGE)
    return Shell(Hex(message.hex.x, message.hex.y), rounds, damage)


def _player_name(text: str) -> str:
    return name("", text)


@remembered(battle_pb2.Player, entries=_MAX_PLAYERS)
def _player(message: battle_pb2.Player) -> Player:
    allegiance = decode_allegiance(message.allegiance)
    edge, number = name("edge", message.edge), message.id if message.HasField("id") else None
    return Player(name("name", message.name), allegiance, edge or "ANY", number)


@remembered(battle_pb2.Rules, entries=32)
def _rules(message: battle_pb2.Rules) -> Rules:
    return Rules(
        megamek_version=name("megamek_version", message.megamek_version),
        edition=Edition(name("edition", message.edition) or Rules().edition),
        double_blind=message.double_blind,
        conditions_modifier=modifier("conditions_modifier", message.conditions_modifier),
        indirect_fire=message.indirect_fire,
        dark=message.dark,
    )


@remembered(battle_pb2.Mission, entries=32)
def _mission(message: battle_pb2.Mission, size: Size) -> Mission:
    checks.at_most("building_targets", message.building_targets, limits.MAX_BOARD_HEXES)
    return Mission(
        home_edge=_edge("home_edge", message.home_edge),
        destination_edge=_edge("destination_edge", message.destination_edge),
        forced_withdrawal=message.forced_withdrawal,
        priority_targets=frozenset(message.priority_targets),
        ignored_targets=frozenset(message.ignored_targets),
        building_targets=checks.places_on_board(message.building_targets, size),
        character=decode_character("character", message),
    )


def _edge(field: str, edge: str) -> str:
    if edge and edge not in EDGES:
        raise MalformedError(field, f"must be empty or one of {', '.join(EDGES)}")
    return edge


def _actors(
    request: bot_pb2.ActivateRequest, phase: Phase, battle: Battle, size: Size
) -> tuple[Actor, ...]:
    def checked(message: bot_pb2.Actor) -> Actor:
        return _fitted(_actor(message, size), phase, battle)

    actors = each("actors", request.actors, limits.MAX_UNITS, checked)
    checks.unique("actors", "unit", (actor.unit for actor in actors))
    if not actors:
        raise MalformedError("actors", f"a {phase} turn needs a unit that may take it")
    if phase is not Phase.DEPLOYMENT:
        return actors
    if not any(actor.deployable for actor in actors):
        raise MalformedError("actors", "none of them has a deployable hex")
    return tuple(actor for actor in actors if actor.deployable)


@remembered(bot_pb2.Actor, entries=128)
def _actor(message: bot_pb2.Actor, size: Size) -> Actor:
    checks.at_most("spottable", message.spottable, limits.MAX_UNITS)
    return Actor(
        unit=message.unit,
        deployable=each(
            "deployable", message.deployable, limits.MAX_BOARD_HEXES, checks.place, size
        ),
        shots=each("shots", message.shots, _MAX_ATTACKS, _shot_option, size),
        spottable=tuple(message.spottable),
        strikes=each("strikes", message.strikes, limits.MAX_UNITS, _strike),
        flipped_shots=each(
            "flipped_shots", message.flipped_shots, _MAX_ATTACKS, _shot_option, size
        ),
    )


def _fitted(actor: Actor, phase: Phase, battle: Battle) -> Actor:
    """Check an actor against the roster, and drop its attacks on units that are off the board."""
    unit = _listed("unit", actor.unit, battle)
    if unit.allegiance is not Allegiance.OWN or not unit.in_play:
        raise MalformedError("unit", f"{unit.id} is not one of the bot's own units in play")
    if phase in _NEED_A_STANCE and unit.stance is None:
        raise MalformedError("unit", f"{unit.id} has no stance, so it cannot take a {phase} turn")
    if not (actor.shots or actor.strikes or actor.spottable or actor.flipped_shots):
        return actor
    loads = {weapon.id: len(weapon.loads) for weapon in unit.weapons}
    for field, options in (("shots", actor.shots), ("flipped_shots", actor.flipped_shots)):
        for index, shot in enumerate(option.shot for option in options):
            if shot.load >= loads.get(shot.weapon, 0):
                raise MalformedError(
                    f"{field}[{index}].shot",
                    f"unit {unit.id} has no weapon {shot.weapon} with a load {shot.load}",
                )
    targets: dict[str, set[Target]] = {
        "shots": {option.shot.target for option in actor.shots},
        "flipped_shots": {option.shot.target for option in actor.flipped_shots},
        "strikes": {strike.target for strike in actor.strikes},
        "spottable": set(actor.spottable),
    }
    absent = {
        target
        for field, named in targets.items()
        for target in named
        if isinstance(target, int)
        and (not _listed(field, target, battle).on_board or target == unit.id)
    }
    if not absent:
        return actor
    return replace(
        actor,
        shots=tuple(option for option in actor.shots if option.shot.target not in absent),
        flipped_shots=tuple(o for o in actor.flipped_shots if o.shot.target not in absent),
        spottable=tuple(target for target in actor.spottable if target not in absent),
        strikes=tuple(strike for strike in actor.strikes if strike.target not in absent),
    )


def _listed(field: str, unit: int, battle: Battle) -> Unit:
    if unit not in battle.by_id:
        raise MalformedError(field, f"there is no unit {unit} in battle.units")
    return battle.by_id[unit]


@remembered(bot_pb2.ShotOption, entries=8192)
def _shot_option(message: bot_pb2.ShotOption, size: Size) -> ShotOption:
    checks.at_most("aims", message.aims, checks.LAST_FACING + 1)
    return ShotOption(
        shot=part("shot", _shot, message.shot, size),
        to_hit=modifier("to_hit", message.to_hit),
        aims=tuple(checks.facing("aims", aim) for aim in message.aims),
        flight=between("flight", message.flight, 0, _MAX_FLIGHT),
    )


def _shot(message: bot_pb2.Shot, size: Size) -> Shot:
    target = part("target", _target, message.target, size)
    return Shot(message.weapon, message.load, target, message.indirect)


def _target(message: bot_pb2.Target, size: Size) -> Target:
    match message.WhichOneof("kind"):
        case "unit":
            return message.unit
        case "hex":
            return part("hex", checks.place, message.hex, size)
        case "building":
            return Building(part("building", checks.place, message.building, size))
    raise MalformedError("", "needs a unit, a hex or a building")


def _strike(message: bot_pb2.Strike) -> Strike:
    return Strike(
        kind=Blow(name("kind", message.kind)),
        target=message.target,
        to_hit=modifier("to_hit", message.to_hit),
        damage=between("damage", message.damage, 0, MAX_DAMAGE),
        table=BlowTable(name("table", message.table) or BlowTable.FULL),
        club=message.club,
    )


@remembered(bot_pb2.Declared, entries=2048)
def _declared(message: bot_pb2.Declared, size: Size) -> Declared:
    target = part("target", _target, message.target, size)
    shot = message.shot
    return Declared(
        attacker=message.attacker,
        target=target,
        # MegaMek writes an impossible or a certain attack as an extreme number
        to_hit=max(-checks.MAX_MODIFIER, min(checks.MAX_MODIFIER, message.to_hit)),
        shot=Shot(shot.weapon, shot.load, target, shot.indirect)
        if message.HasField("shot")
        else None,
        strike=part("strike", _strike, message.strike) if message.HasField("strike") else None,
    )


def _can_be_followed(attack: Declared, battle: Battle) -> bool:
    """Whether both ends and the weapon are still there: a round's attacks outlive them."""
    attacker = battle.by_id.get(attack.attacker)
    if attacker is None or not attacker.on_board:
        return False
    if isinstance(attack.target, int):
        target = battle.by_id.get(attack.target)
        if target is None or not target.on_board:
            return False
    if attack.strike:
        return attack.strike.target == attack.target
    shot = attack.shot
    return shot is None or any(
        weapon.id == shot.weapon and shot.load < len(weapon.loads) for weapon in attacker.weapons
    )


def _rejection(message: bot_pb2.Rejection, size: Size) -> Rejection:
    move = part("move", _move, message.move, size)
    legal_steps = between("legal_steps", message.legal_steps, 0, _MAX_STEPS)
    return Rejection(message.unit, move, legal_steps, message.points)


def _move(message: bot_pb2.MoveOrder, size: Size) -> MoveOrder:
    destination: Hex | None = None
    if message.HasField("destination"):
        destination = part("destination", checks.place, message.destination, size)
    checks.at_most("steps", message.steps, _MAX_STEPS)
    facing = checks.facing("facing", message.facing)
    ram, load, unload = (
        getattr(message, other) if message.HasField(other) else None
        for other in ("ram", "load", "unload")
    )
    steps = tuple(map(Step, message.steps))
    return MoveOrder(steps, destination, facing, message.jump, ram, load, unload, message.inside)
