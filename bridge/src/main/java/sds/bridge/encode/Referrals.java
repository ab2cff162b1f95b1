package sds.bridge.encode;

import java.util.Optional;
import megamek.common.Entity;
import sds.bridge.feature.Feature;
import sds.bridge.seam.Later;

/** Why a unit of any kind is left to Princess for now, in words that follow its name. */
public final class Referrals {
  private boolean holding;

  /** Notes whether a player has told the seat to hold its position. */
  void setHolding(boolean holding) {
    this.holding = holding;
  }

  /** Why Princess takes every turn of this unit, if she does. */
  static Optional<String> ofEveryTurn(Entity unit) {
    if (Later.isOnAnotherBoard(unit)) {
      return Optional.of(" is not on the main map, so Princess plays it.");
    } else if (!unit.isDeployed() && isInTrain(unit)) {
      return Optional.of(" is part of a train, so Princess deploys it.");
    }
    return Optional.empty();
  }

  /** Why Princess moves this unit, if she does. */
  public Optional<String> ofMove(Entity unit) {
    return ofEveryTurn(unit).or(() -> Optional.ofNullable(ofMoveAlone(unit)));
  }

  private String ofMoveAlone(Entity unit) {
    if (isInTrain(unit)) {
      return " is part of a train, so Princess moves it.";
    } else if (Later.isInInfantryAction(unit)) {
      return " is fighting for a building, so Princess keeps it there.";
    } else if (holding && !(Kinds.hovers(unit) && unit.getElevation() > 0)) {
      return " is told to hold its position, so Princess only turns it to face the enemy.";
    }
    return null;
  }

  private static boolean isInTrain(Entity unit) {
    return Feature.CARRYING.or(
        false, () -> !unit.getAllTowedUnits().isEmpty() || unit.getTowedBy() != Entity.NONE);
  }
}
