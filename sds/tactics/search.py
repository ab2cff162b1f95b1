"""Where enemies were last seen, and where to look when none is in sight."""

from sds.battle.board import Board
from sds.battle.hexes import Hex
from sds.battle.state import Battle
from sds.tactics.ground import enemy_ground
from sds.tactics.memory import Contact, Memory

_SECTOR = 8
_SEARCH_RADIUS = 4
_ROUNDS_TO_FORGET = 5
_PULL_OF_THE_ENEMY_EDGE = 2


def observe(battle: Battle, memory: Memory) -> None:
    """Note the enemies in sight, and forget those that have gone or cannot still be there."""
    for enemy in battle.combatants:
        last = memory.contacts.get(enemy.id)
        stirred = last.stirred if last and last.hex == enemy.at.hex else battle.round
        memory.contacts[enemy.id] = Contact(*enemy.at.hex, battle.round, stirred)
    for number, contact in list(memory.contacts.items()):
        unit = battle.by_id.get(number)
        stale = battle.round - contact.seen > _ROUNDS_TO_FORGET or contact.hex not in battle.board
        visited = contact.seen < battle.round and any(
            friend.at.hex.distance(contact.hex) <= 1 for friend in battle.friends
        )
        if stale or visited or (unit and not unit.in_play):
            del memory.contacts[number]
    if battle.rules.double_blind:
        for sector, centre in enumerate(_sectors(battle.board)):
            if any(friend.at.hex.distance(centre) <= _SEARCH_RADIUS for friend in battle.friends):
                memory.searched[sector] = battle.round


def where_to_look(battle: Battle, memory: Memory, start: Hex) -> Hex:
    """The freshest contact, or else the sector left longest, on the way to the enemy's edge."""
    if memory.contacts:
        return min(memory.contacts.values(), key=lambda c: (-c.seen, start.distance(c.hex))).hex
    lair = enemy_ground(battle)
    if not battle.rules.double_blind:
        return lair
    last_searched = {
        centre: memory.searched.get(sector, -1)
        for sector, centre in enumerate(_sectors(battle.board))
    }
    return min(
        last_searched,
        key=lambda centre: (
            last_searched[centre],
            start.distance(centre) + _PULL_OF_THE_ENEMY_EDGE * lair.distance(centre),
        ),
    )


def _sectors(board: Board) -> list[Hex]:
    across, down = -(-board.width // _SECTOR), -(-board.height // _SECTOR)
    return [
        Hex((2 * x + 1) * board.width // (2 * across), (2 * y + 1) * board.height // (2 * down))
        for y in range(down)
        for x in range(across)
    ]
