"""Takes the dice out of a real game, so that a test holds however SDS plays and whatever is hit."""

ALWAYS_HITS = -10
"""A skill with which no roll fails."""
_ARMOUR = 400
_REROLLS = 99


def toughen(server, *players):
    """Make some players' Meks outlast a short game: no shot finds a head, or gets under armour."""
    server.set_options(no_tac=True)
    game = server.game.game()
    for mek in (game.getEntity(unit.id) for unit in server.state().units if unit.owner in players):
        luck = mek.getCrew().getOptions()
        luck.getOption("edge").setValue(_REROLLS)
        luck.getOption("edge_when_headhit").setValue(True)
        for location in range(mek.locations()):
            mek.initializeArmor(_ARMOUR, location)
            if mek.hasRearArmor(location):
                mek.initializeRearArmor(_ARMOUR, location)
