package sds.bridge.server;

import megamek.client.bot.princess.BehaviorSettings;
import megamek.client.bot.princess.Princess;
import megamek.client.bot.princess.PrincessException;
import megamek.common.Entity;
import megamek.common.MovePath;
import megamek.common.MovePath.MoveStepType;
import sds.bridge.bot.Arrivals;
import sds.bridge.seam.BotSeam;

/** A bot that deploys and attacks as Princess does, gets up when it falls, and never moves. */
class Stander extends Princess {
  Stander(String name, String host, int port) throws PrincessException {
    super(name, host, port);
    BehaviorSettings behaviour = Seats.preset("default");
    behaviour.setForcedWithdrawal(false);
    setBehaviorSettings(behaviour);
    die(); // before connecting, this only ends her thread that works out paths
  }

  @Override
  protected MovePath calculateMoveTurn() {
    for (Entity unit : getGame().getEntitiesVector()) {
      if (BotSeam.walksOn(getGame(), unit) && getMyTurn().isValidEntity(unit, getGame())) {
        return continueMovementFor(unit);
      }
    }
    return super.calculateMoveTurn();
  }

  @Override
  protected MovePath continueMovementFor(Entity unit) {
    if (BotSeam.walksOn(getGame(), unit)) {
      Arrivals.place(getGame(), unit, Arrivals.anywhere(getGame(), unit).orElseThrow());
      return BotSeam.startPath(getGame(), unit, true);
    }
    MovePath path = new MovePath(getGame(), unit);
    if (unit.isProne()) {
      path.addStep(MoveStepType.GET_UP);
      path.clipToPossible();
    }
    return path;
  }
}
