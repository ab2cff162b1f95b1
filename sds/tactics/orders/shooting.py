"""Orders on what to shoot at, whom to spare, and where to put shells."""

from collections.abc import Sequence
from dataclasses import replace

from sds.battle.naming import has_artillery, words_of
from sds.battle.state import Player
from sds.battle.unit import Allegiance, Unit
from sds.battle.words import Feature
from sds.phrases import series
from sds.tactics import obedience
from sds.tactics.addressing import OrderError, listed
from sds.tactics.memory import Orders, Quarter
from sds.tactics.orders.desk import Desk, deed
from sds.tactics.orders.grammar import Said

NO_GUNS = "None of those units has artillery with shells left."
_MOST_SHELLED = 20


@deed
def attack(desk: Desk, said: Said) -> list[str]:
    return _prefer(desk, desk.enemies(said.name))


def _prefer(desk: Desk, enemies: Sequence[Unit]) -> list[str]:
    ids = {enemy.id for enemy in enemies}
    return desk.aim(
        lambda old: replace(
            old, attack=old.attack | ids, ignore=old.ignore - ids, focus=None, buildings_first=False
        ),
        f"attack {series(listed(enemies))} first",
    )


@deed
def focus(desk: Desk, said: Said) -> list[str]:
    if said.hexes:
        return _focus(desk, _named_in_hex(desk, said))
    enemy, *others = desk.enemies(said.name)
    later = desk.enemies(said.later) if said.later else []
    return _prefer(desk, [enemy, *others, *later]) if others else _focus(desk, enemy, later)


def _named_in_hex(desk: Desk, said: Said) -> Unit:
    (place,) = desk.places(said)
    there = [e for e in desk.enemies(["all", *said.name]) if e.on_board and e.at.hex == place]
    if not there:
        raise OrderError(f"I see no such enemy in {place}.")
    return there[0]


def _focus(desk: Desk, enemy: Unit, later: Sequence[Unit] = ()) -> list[str]:
    ids = frozenset(unit.id for unit in (enemy, *later))
    return desk.aim(
        lambda old: replace(
            old, attack=ids, ignore=old.ignore - ids, focus=enemy.id, buildings_first=False
        ),
        ", then ".join([f"focus fire on {enemy.name}", *listed(later)]),
    )


@deed
def attack_hex(desk: Desk, said: Said) -> list[str]:
    """Artillery shells the hex. Others attack the building there, or else the enemy there."""
    places, battle = desk.places(said), desk.battle
    guns = [unit for unit in desk.units if has_artillery(unit)]
    built = [place for place in places if battle.board[place].find(Feature.BUILDING)]
    taken = any(enemy.at.hex in places for enemy in battle.enemies)
    if guns and (guns == desk.units or not (built or taken)):
        return shell(desk, said)
    if built:
        reply = desk.aim(
            lambda old: replace(
                old, buildings=tuple(sorted({*old.buildings, *built})), buildings_first=True
            ),
            f"attack the building in {series(built)}",
        )
        bare = tuple(str(place) for place in places if place not in built)
        if bare and guns:
            return [*reply, *shell(desk, replace(said, hexes=bare))]
        return [*reply, f"There is no building in {series(bare)}."] if bare else reply
    enemies = desk.enemies(said.hexes)
    return _prefer(desk, enemies) if enemies[1:] else _focus(desk, enemies[0])


@deed
def shell(desk: Desk, said: Said) -> list[str]:
    enemies = desk.enemies(said.name) if said.name else []
    _to_the_guns(desk)
    if enemies:
        return _prefer(desk, enemies) if enemies[1:] else _focus(desk, enemies[0])
    places, once = tuple(dict.fromkeys(desk.places(said))), bool(said["ONCE"])
    if len(places) > _MOST_SHELLED:
        raise OrderError(f"Name 1 to {_MOST_SHELLED} hexes.")
    return desk.aim(
        lambda old: replace(old, shelling=places, volley=once),
        f"shell {series(places)} {'once' if once else 'until told to stop'}",
    )


def _to_the_guns(desk: Desk) -> None:
    guns = [unit for unit in desk.units if has_artillery(unit)]
    desk.narrow(guns, NO_GUNS)


@deed
def end_fire_mission(desk: Desk, said: Said) -> list[str]:
    places = set(desk.places(said))
    if places:
        guns = [u for u in desk.units if places & set(desk.command.orders_for(u).shelling)]
        desk.narrow(guns, "No fire mission is on that hex, and I cannot bar one.")
        return desk.order(
            lambda old: replace(old, shelling=tuple(p for p in old.shelling if p not in places)),
            f"end the fire mission on {series(sorted(places))}",
        )
    _to_the_guns(desk)
    return desk.aim(lambda old: old, "fire at will")


@deed
def silence_guns(desk: Desk, said: Said) -> list[str]:
    _to_the_guns(desk)
    return hold_fire(desk, said)


@deed
def counter_battery(_desk: Desk, _said: Said) -> list[str]:
    raise OrderError("I can shell only hexes of the map, and so not a battery that is off it.")


@deed
def hold_fire(desk: Desk, _: Said) -> list[str]:
    return desk.order(
        lambda old: replace(old, hold_fire=True, shelling=(), volley=False),
        "hold fire",
        [obedience.princess_fires],
    )


@deed
def open_fire(desk: Desk, _: Said) -> list[str]:
    return desk.aim(lambda old: old, "open fire")


@deed
def drop_targets(desk: Desk, _: Said) -> list[str]:
    def untargeted(old: Orders) -> Orders:
        return replace(old, attack=frozenset(), focus=None, buildings=(), shelling=())

    return desk.order(untargeted, "drop the targets that were named")


@deed
def ignore(desk: Desk, said: Said) -> list[str]:
    """Sparing a player, or the turrets, covers those that have yet to be seen."""
    if player := _player(desk, said.name):
        return _give_quarter(desk, {player: True}, f"spare every unit of {player}")
    if said.name == ("turrets",):
        return _set_quarter(desk, replace(_quarter(desk), turrets=True), "spare turrets")
    enemies = desk.enemies(said.name)
    ids = {enemy.id for enemy in enemies}
    return desk.order(
        lambda old: replace(old, attack=old.attack - ids, ignore=old.ignore | ids),
        f"spare {series(listed(enemies))}",
        [obedience.princess_fires],
    )


@deed
def unspare(desk: Desk, said: Said) -> list[str]:
    enemies = desk.enemies(said.name)
    ids = {enemy.id for enemy in enemies}
    what = f"no longer spare {series(listed(enemies))}"
    reply = desk.order(lambda old: replace(old, ignore=old.ignore - ids), what)
    still = any(ids & desk.command.intent(unit).spare for unit in desk.units)
    return _prefer(desk, enemies) if still else reply


@deed
def spare_nobody(desk: Desk, _: Said) -> list[str]:
    feuds = {name: False for name, spared in _quarter(desk).players.items() if not spared}
    quarter = Quarter(feuds, lifted=desk.battle.mission.ignored_targets)
    return desk.order(lambda old: replace(old, ignore=frozenset(), quarter=quarter), "spare nobody")


@deed
def feud(desk: Desk, said: Said) -> list[str]:
    names = [player.name for player in enemy_players(desk)]
    players = [_player(desk, said.name)] if said.name else names
    if not (players and all(players)):
        raise OrderError(f"Name an enemy player: {', '.join(names)}.")
    what = f"fire on {series(players)}'s units even as they withdraw"
    return _give_quarter(desk, dict.fromkeys(players, False), what)


@deed
def show_feuds(desk: Desk, _: Said) -> list[str]:
    feuds = [name for name, spared in _quarter(desk).players.items() if not spared]
    return [f"I give no quarter to {series(feuds)}." if feuds else "I have no feud."]


def enemy_players(desk: Desk) -> list[Player]:
    return [player for player in desk.battle.players if player.allegiance is Allegiance.ENEMY]


def _player(desk: Desk, words: Sequence[str]) -> str:
    """The enemy player whom some words name, or nothing."""
    asked = words_of(" ".join(words).replace('"', ""))
    names = (player.name for player in enemy_players(desk))
    return next((name for name in names if words_of(name.replace('"', "")) == asked), "")


def _quarter(desk: Desk) -> Quarter:
    desk.require_units()
    return desk.command.orders_for(desk.units[0]).quarter or Quarter()


def _give_quarter(desk: Desk, players: dict[str, bool], what: str) -> list[str]:
    old = _quarter(desk)
    return _set_quarter(desk, replace(old, players={**old.players, **players}), what)


def _set_quarter(desk: Desk, quarter: Quarter, what: str) -> list[str]:
    spared = {enemy.id for enemy in desk.battle.units if quarter.spares(enemy)}
    return desk.order(
        lambda old: replace(old, quarter=quarter, attack=old.attack - spared),
        what,
        [obedience.princess_fires],
    )
