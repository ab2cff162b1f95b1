"""How much the planner thinks. Work is counted, never timed, so an answer never varies."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Budget:
    """The work allowed in one activation. Each level leaves out more of the one above."""

    actors: int = 4  # units weighed for who acts
    friends: int = 8  # the nearest units that are taken into account
    enemies: int = 8
    samples: int = 6  # replies of each enemy against which every move is scored
    finalists: int = 24  # moves then scored against every reply
    foresees: bool = True  # whether enemies that have yet to move are expected to
    cooperates: bool = True  # whether friends' guns and positions are counted
    wary: bool = True  # whether enemy fire is counted
    nimble: bool = True  # whether running and jumping are considered
    strikes: bool = True  # whether physical attacks are


LEVELS = {
    5: Budget(),
    4: Budget(actors=1, foresees=False),
    3: Budget(actors=1, foresees=False, cooperates=False),
    2: Budget(actors=1, foresees=False, cooperates=False, enemies=1, wary=False),
    1: Budget(
        actors=1,
        foresees=False,
        cooperates=False,
        enemies=1,
        wary=False,
        nimble=False,
        strikes=False,
    ),
}
