"""Links a force's C3 computers, as a player would in the lobby."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

from sds.battle.unit import Unit
from sds.model.equipment import gadget_of
from sds.rules.words import Gadget

_SLAVES_A_MASTER, _MOST_PEERS = 3, 6


def linked(units: Sequence[Unit]) -> list[Unit]:
    """In the order of the list, each master takes three slaves, and C3i forms sixes."""
    masters, slaves, peers = (
        [unit for unit in units if gadget in _gadgets(unit)]
        for gadget in (Gadget.C3_MASTER, Gadget.C3_SLAVE, Gadget.C3_PEER)
    )
    networks = [peers[first : first + _MOST_PEERS] for first in range(0, len(peers), _MOST_PEERS)]
    for master, first in zip(masters, count(0, _SLAVES_A_MASTER)):
        networks.append([master, *slaves[first : first + _SLAVES_A_MASTER]])
    numbers = {
        unit: number
        for number, members in enumerate(networks, start=1)
        for unit in members
        if len(members) > 1
    }
    return [replace(unit, network=numbers[unit]) if unit in numbers else unit for unit in units]


def _gadgets(unit: Unit) -> set[Gadget | None]:
    return set(map(gadget_of, unit.internals.components if unit.internals else ()))
