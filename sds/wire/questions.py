"""Encodes a turn as the bridge would ask it, for games that are played without MegaMek."""

from dataclasses import fields
from functools import lru_cache
from hashlib import sha256
from typing import Any

from sds.battle.board import Board
from sds.battle.character import Character
from sds.battle.hexes import Hex
from sds.battle.internals import Component, Internals
from sds.battle.state import Actor, Battle, Declared, Mission, Rejection, Settings, Turn
from sds.battle.unit import Allegiance, Location, Unit, Weapon
from sds.wire.design import encode_design
from sds.wire.objectives import encode_objective
from sds.wire.orders import encode_move, encode_shot, encode_strike, encode_target
from sds.wire.requests import PHASES
from sds.wire.v1 import battle_pb2, bot_pb2, internals_pb2

_PHASES = {phase: number for number, phase in PHASES.items()}
_ALLEGIANCES = {
    Allegiance.OWN: battle_pb2.ALLEGIANCE_OWN,
    Allegiance.ALLY: battle_pb2.ALLEGIANCE_ALLY,
    Allegiance.ENEMY: battle_pb2.ALLEGIANCE_ENEMY,
}
_KEY_LENGTH = 24


def encode_turn(turn: Turn, *, whole_board: bool = True) -> bot_pb2.ActivateRequest:
    """Write a request."""
    return bot_pb2.ActivateRequest(
        phase=_PHASES[turn.phase],
        battle=_battle(turn.battle, whole_board),
        actors=map(_actor, turn.actors),
        declared=map(_declared, turn.declared),
        settings=_settings(turn.settings),
        memory=turn.memory,
        rejected=map(_rejection, turn.rejected),
    )


@lru_cache(maxsize=16)
def encode_board(board: Board) -> battle_pb2.Board:
    """Write a whole board, under a key that digests it."""
    message = battle_pb2.Board(width=board.width, height=board.height, hexes=board.hexes)
    for ground in board.palette:
        terrains = (battle_pb2.Terrain(**_flat(terrain)) for terrain in ground.terrains)
        message.palette.add(level=ground.level, terrains=terrains)
    message.key = sha256(message.SerializeToString()).hexdigest()[:_KEY_LENGTH]
    return message


def _battle(battle: Battle, whole_board: bool) -> battle_pb2.Battle:
    board = encode_board(battle.board)
    return battle_pb2.Battle(
        round=battle.round,
        rules=battle_pb2.Rules(**_flat(battle.rules)),
        board=board if whole_board else battle_pb2.Board(key=board.key),
        players=(
            battle_pb2.Player(**_flat(p, allegiance=_ALLEGIANCES[p.allegiance]))
            for p in battle.players
        ),
        units=map(encode_unit, battle.units),
        turn_queue=battle.turn_queue,
        shells=(battle_pb2.Shell(**_flat(each, hex=_hex(each.hex))) for each in battle.shells),
        objectives=map(encode_objective, battle.objectives),
        mission=None if battle.mission == Mission() else encode_mission(battle.mission),
    )


def encode_mission(mission: Mission) -> battle_pb2.Mission:
    buildings = map(_hex, mission.building_targets)
    character = encode_character(mission.character)
    return battle_pb2.Mission(**_flat(mission, building_targets=buildings, character=character))


def encode_character(character: Character | None) -> battle_pb2.Sliders | None:
    return battle_pb2.Sliders(**character._asdict()) if character else None


@lru_cache(maxsize=256)
def encode_unit(unit: Unit) -> battle_pb2.Unit:
    message = battle_pb2.Unit(
        id=unit.id,
        name=unit.name,
        allegiance=_ALLEGIANCES[unit.allegiance],
        owner=unit.owner,
        force=unit.force,
        kind=unit.kind,
        design=encode_design(unit.design) if unit.design else None,
        tons=unit.tons,
        battle_value=unit.battle_value,
        full_battle_value=unit.full_battle_value,
    )
    if unit.locations or not unit.removal:
        condition = battle_pb2.Unit(
            crew=battle_pb2.Crew(**_flat(unit.crew)),
            locations=map(_location, unit.locations),
            engine_hits=unit.engine_hits,
            internals=_internals(unit.internals) if unit.internals else None,
        )
        message.MergeFrom(condition)
    if unit.removal:
        message.removal.CopyFrom(battle_pb2.Removal(**_flat(unit.removal)))
        return message
    body = battle_pb2.Unit(
        height=unit.height,
        mobility=battle_pb2.Mobility(**_flat(unit.mobility)),
        heat=battle_pb2.Heat(**_flat(unit.heat)) if unit.heat else None,
        weapons=map(_weapon, unit.weapons),
        done=unit.done,
        gyro_hits=unit.gyro_hits,
        traits=sorted(unit.traits),
        club_damage=unit.club_damage,
        carried_by=unit.carried_by,
        swarming=unit.swarming,
        can_load=unit.can_load,
        network=unit.network,
    )
    if stance := unit.stance:
        body.stance.CopyFrom(battle_pb2.Stance(**_flat(stance, hex=_hex(stance.hex))))
    if moved := unit.moved:
        body.moved.CopyFrom(battle_pb2.Moved(**_flat(moved, path=map(_hex, moved.path))))
    message.MergeFrom(body)
    return message


def _flat(record: Any, **nested: object) -> dict[str, Any]:
    """The fields of a record whose names are the wire's, with those in `nested` replaced."""
    values = {field.name: getattr(record, field.name) for field in fields(record)} | nested
    return {k: sorted(v) if isinstance(v, frozenset) else v for k, v in values.items()}


def _hex(place: Hex) -> battle_pb2.Hex:
    return battle_pb2.Hex(x=place.x, y=place.y)


@lru_cache(maxsize=2048)
def _location(location: Location) -> battle_pb2.Location:
    return battle_pb2.Location(**_flat(location))


@lru_cache(maxsize=2048)
def _weapon(weapon: Weapon) -> battle_pb2.Weapon:
    return battle_pb2.Weapon(**_flat(weapon, loads=map(_flat, weapon.loads)))


@lru_cache(maxsize=256)
def _internals(internals: Internals) -> internals_pb2.Internals:
    parts = {
        "components": map(_component, internals.components),
        "vehicle": _flat(internals.vehicle) if internals.vehicle else None,
    }
    return internals_pb2.Internals(**_flat(internals, **parts))


@lru_cache(maxsize=4096)
def _component(component: Component) -> internals_pb2.Component:
    return internals_pb2.Component(**_flat(component))


@lru_cache(maxsize=64)
def _actor(actor: Actor) -> bot_pb2.Actor:
    message = bot_pb2.Actor(
        unit=actor.unit,
        deployable=map(_hex, actor.deployable),
        spottable=actor.spottable,
        strikes=map(encode_strike, actor.strikes),
    )
    for option in actor.shots:
        message.shots.add(shot=encode_shot(option.shot), to_hit=option.to_hit, aims=option.aims)
    return message


@lru_cache(maxsize=256)
def _declared(attack: Declared) -> bot_pb2.Declared:
    message = bot_pb2.Declared(
        attacker=attack.attacker,
        target=encode_target(attack.target),
        shot=encode_shot(attack.shot) if attack.shot else None,
        strike=encode_strike(attack.strike) if attack.strike else None,
        to_hit=attack.to_hit,
    )
    if not (attack.shot or attack.strike):
        message.spot = True
    return message


def _settings(settings: Settings) -> bot_pb2.Settings:
    return bot_pb2.Settings(**_flat(settings, character=encode_character(settings.character)))


def _rejection(rejection: Rejection) -> bot_pb2.Rejection:
    move = encode_move(rejection.move)
    return bot_pb2.Rejection(
        unit=rejection.unit, move=move, legal_steps=rejection.legal_steps, points=rejection.points
    )
