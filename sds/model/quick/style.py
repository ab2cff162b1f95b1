"""The weights by which the quick policy plays."""

from typing import NamedTuple


class Style(NamedTuple):
    """A move is scored in points of damage dealt to an average unit."""

    other_targets: float = 0.31
    """The worth of the shots that it has at enemies besides the best."""
    worst_gun: float = 1.13
    """The fear of the enemy that can hurt it most."""
    other_guns: float = 0.68
    backstab: float = 1.73
    """The factor on damage from behind."""
    kick: float = 1.65
    fall: float = 1.56
    """The cost of a fall, in multiples of its damage and the pilot's."""
    closing: float = 0.35
    """The cost of each hex beyond its best range."""
    impatience: float = 0.1
    """The share by which that grows, and its fear shrinks, with each round."""
    crowding: float = 0.35
    """The cost of each hex within its best range."""
    turned_away: float = 0.89
    """The cost of each hexside between its facing and the nearest enemy."""
    straying: float = 1.37
    """The cost of each hex too many from the nearest friend."""
    unseen: float = 0.84
    """The share of fire that passes a blocked line, if the enemy has yet to move."""
    heat: float = 0.62
    """The cost of a point of heat that slows it."""
    focus: float = 0.32
    """What a target gains in worth when a friend has fired at it."""
