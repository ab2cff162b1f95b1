"""Meks that end a step in one hex: dodges, charges and death from above."""

from sds.battle.hexes import Hex
from sds.initiative.names import Names
from sds.initiative.simultaneous.battlefield import Battlefield, reveal, step_back
from sds.initiative.simultaneous.paths import Mode, points_of
from sds.initiative.simultaneous.plots import AVOID, CHARGE, Mek
from sds.initiative.table import Question

_PHASE = "collision"
_SHORT = "short"
_FALL_FROM = 3


def collide(field: Battlefield, since: int) -> None:
    """Settle each hex that a Mek has entered since so many moves were made and that is shared.

    A Mek in the air meets only others in the air.
    """
    settled: set[tuple[Hex, frozenset[Mek]]] = set()
    while True:
        places: dict[tuple[Hex, bool], list[Mek]] = {}
        for mek in field.standing():
            places.setdefault((mek.hex, mek.airborne), []).append(mek)
        crowds = [
            meks
            for (place, _), meks in places.items()
            if len(meks) > 1
            and any(mek.moved_at > since for mek in meks)
            and not any(place == where and met.issuperset(meks) for where, met in settled)
        ]
        if not crowds:
            return
        crowd = crowds[0]
        settled.add((crowd[0].hex, frozenset(crowd)))
        reveal(crowd)
        names = " and ".join(mek.name for mek in crowd[1:])
        field.tell(_PHASE, f"shares {crowd[0].hex} with {names}", *crowd)
        for mek in sorted(crowd, key=lambda mek: -mek.moved_at):
            ending = [other for other in crowd if not other.will_leave]
            if len(ending) > 1 and mek in ending and _diverts(field, mek):
                crowd = [other for other in crowd if other is not mek]
        if len(crowd) > 1:
            _meet(field, crowd)


def _diverts(field: Battlefield, mek: Mek) -> bool:
    """Offer an unused tactics roll to a Mek that would end its movement with another."""
    if not (mek.has_tactics_roll and mek.trail) or mek.prone or mek.last_leg[-1].is_arc:
        return False
    path = mek.divert
    if players := field.table.players:
        prompt = (
            f"{mek.name} may make its tactics roll to end elsewhere: '{_SHORT}' for the hex "
            "before, a path onward, or 'stay'."
        )
        path = players(Question(mek.side, prompt, default=path or "stay", topic="path")) or path
    if path.lower() in ("", "stay"):
        return False
    if path.lower() != _SHORT:
        return field.replan(mek, path) and mek.will_leave
    if not field.tactics_roll(mek, len(points_of([mek.last_leg]))):
        return False
    step_back(mek)
    mek.planned_hexes = len(mek.trail)
    mek.moved_at = field.moves
    field.tell(_PHASE, f"ends its movement in {mek.hex} instead", mek)
    return True


def _meet(field: Battlefield, crowd: list[Mek]) -> None:
    alert = [m for m in crowd if field.check(m, _PHASE, "a piloting roll to react", m.piloting)]
    if not alert:
        attacks = [(mek, other) for mek in crowd for other in crowd if other is not mek]
        _resolve(field, crowd, attacks, set(attacks))
        return
    targets = {mek: target for mek in alert if (target := _choose_target(field, mek, crowd))}
    for dodger in (mek for mek in alert if mek not in targets):
        attackers = [mek for mek, target in targets.items() if target is dodger]
        if attackers and field.check(
            dodger, _PHASE, "a piloting roll to dodge", dodger.piloting, len(attackers) - 1
        ):
            others = [mek for mek in crowd if mek is not dodger]
            if len(others) > 1 and all(mek in targets for mek in others):
                for mek in attackers:  # it was the only one to dodge, so the rest meet each other
                    targets[mek] = next(other for other in others if other is not mek)
            else:
                targets = {mek: target for mek, target in targets.items() if target is not dodger}
    sure = {(mek, target) for mek, target in targets.items() if targets.get(target) is mek}
    if not targets:
        field.tell(_PHASE, "makes no contact", *crowd)
    _resolve(field, crowd, list(targets.items()), sure)


def _attack_name(mek: Mek, target: Mek) -> str:
    landing = mek.mode is Mode.JUMP and bool(mek.trail) and not mek.will_leave
    grounded = target.mode is not Mode.JUMP and not target.will_leave
    return "dfa" if landing and grounded else CHARGE


def _choose_target(field: Battlefield, mek: Mek, crowd: list[Mek]) -> Mek | None:
    enemies = [other for other in crowd if other.side != mek.side]
    if not enemies or mek.prone:
        return None
    options = {f"{_attack_name(mek, other)} {other.name}": other for other in enemies}
    verb, _, name = mek.on_collision.partition(" ")
    planned = AVOID
    if verb.lower() not in ("", AVOID):
        everyone = Names("unit", ((m.side, m.name, m) for m in field.meks if m.side != mek.side))
        wanted = everyone.find(name, f"{mek.place}: on_collision") if name else enemies[0]
        planned = next((option for option, other in options.items() if other is wanted), AVOID)
    prompt = f"{mek.name} reacts in time. What does it do?"
    return options.get(field.table.choose(mek.side, prompt, [AVOID, *options], planned))


def _resolve(
    field: Battlefield, crowd: list[Mek], attacks: list[tuple[Mek, Mek]], sure: set[tuple[Mek, Mek]]
) -> None:
    """Attacks in the last hex wait for the melee phase; those on the way land at once."""
    hurt: dict[Mek, None] = {}
    downed: dict[Mek, None] = {}
    involved = {mek for attack in attacks for mek in attack}
    bystanders = " and ".join(mek.name for mek in crowd if mek not in involved)
    pushes = f"; {bystanders} may be pushed" if bystanders else ""
    for mek, target in attacks:
        automatic = (mek, target) in sure
        name = CHARGE if automatic else _attack_name(mek, target)
        verb = "charges" if name == CHARGE else "attacks with death from above"
        modifier = mek.attacker_modifier + target.target_modifier + mek.piloting - target.piloting
        attack = f"{verb} {target.name} after {len(mek.trail)} hex(es)"
        if not (mek.will_leave or target.will_leave):
            mek.in_melee = target.in_melee = True
            odds = "hits automatically" if automatic else f"needs {mek.piloting + modifier}"
            field.tell("melee", f"{attack}, in the melee phase: {odds}{pushes}", mek, *crowd)
        elif automatic or field.check(mek, _PHASE, "a charge attack", mek.piloting, modifier):
            how = "automatically" if automatic else "and hits"
            field.tell(_PHASE, f"{attack} {how}; resolve the damage now{pushes}", mek, *crowd)
            hurt |= {mek: None, target: None}
            if target.airborne:
                downed[target] = None
    for mek in downed:
        step_back(mek)
        mek.prone = True
        levels = max(0, _FALL_FROM - field.ground.floor(mek.hex))
        field.tell(
            _PHASE, f"is knocked from the air: a level {levels} fall, prone in {mek.hex}", mek
        )
    for mek in hurt:
        field.take_damage(mek, _PHASE)


def unstack(field: Battlefield) -> None:
    """Where Meks end together with no attack to settle it, the later ones give way."""
    taken = {mek.hex for mek in field.standing()}
    held = {mek.hex for mek in field.standing() if mek.in_melee}
    for mek in sorted(field.standing(), key=lambda mek: mek.moved_at):
        if mek.hex in held and not mek.in_melee:
            around = [mek.hex.step((mek.heading + 3 + n) % 6) for n in range(6)]
            room = [h for h in (*reversed(mek.trail), *around) if h in field.ground]
            if free := next((place for place in room if place not in taken), None):
                mek.hex = free
                taken.add(free)
                field.look_around(mek)
                field.tell(_PHASE, f"gives way, and ends in {free}", mek)
        held.add(mek.hex)
