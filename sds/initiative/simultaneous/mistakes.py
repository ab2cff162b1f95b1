"""A plot that costs more than the Mek has: it stops short, or it skids."""

from sds.battle.words import Feature
from sds.initiative.simultaneous.battlefield import Battlefield, reveal
from sds.initiative.simultaneous.paths import Move
from sds.initiative.simultaneous.plots import Mek

_PHASE = "mis-plot"


def run_out(field: Battlefield, mek: Mek, unpaid: list[Move]) -> None:
    """End a Mek's movement at the first of the moves that it cannot pay for."""
    mek.legs = []
    if not any(move.enters for move in unpaid):
        lost = "its reaction arc" if unpaid[0].is_arc else "its facing changes"
        field.tell(_PHASE, f"has no points left to finish {lost}", mek, secret=True)
        return
    short = sum(len(move.points) for move in unpaid if not move.is_arc) - mek.points
    mek.points = 0
    what = f"a piloting roll for plotting {short} point(s) too many"
    if field.check(mek, _PHASE, what, mek.piloting, short):
        field.tell(_PHASE, f"stops in {mek.hex}; unused points are lost", mek)
    else:
        _skid(field, mek)


def _skid(field: Battlefield, mek: Mek) -> None:
    """Slide half the hexes moved, rounded up, the way it was going before it turned."""
    ground, speed = field.ground, len(mek.trail)
    slid, ending, struck = 0, "", []
    while slid < (speed + 1) // 2 and not ending:
        ahead = mek.hex.step(mek.heading)
        drop = ground.floor(mek.hex) - ground.floor(ahead)
        struck = [m for m in field.standing() if m.hex == ahead and not m.airborne]
        if ahead not in ground:
            ending = " at the map's edge"
        elif struck:
            reveal([mek, *struck])
            ending = f" and charges {struck[0].name} by accident, as after {speed} hex(es)"
        elif drop < 0 or ground.woods(ahead) or ground[ahead].amount(Feature.BUILDING):
            ending = f" and charges the terrain in {ahead}, as after {speed} hex(es)"
        else:
            mek.trail.append(mek.hex)
            mek.hex, slid = ahead, slid + 1
            field.look_around(mek)
            if drop > 1:
                mek.prone, ending = True, f" and falls {drop} levels"
    field.tell(_PHASE, f"skids {slid} hex(es) to {mek.hex}{ending}", mek, *struck)
    for hurt in (mek, *struck):
        field.take_damage(hurt, _PHASE)
