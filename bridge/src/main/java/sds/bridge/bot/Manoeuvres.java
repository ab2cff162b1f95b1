package sds.bridge.bot;

import java.util.stream.IntStream;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.MovePath;
import megamek.common.MovePath.MoveStepType;
import megamek.common.TargetRoll;
import megamek.common.actions.ChargeAttackAction;
import megamek.common.actions.DfaAttackAction;
import sds.bridge.encode.Kinds;
import sds.bridge.feature.Feature;
import sds.wire.v1.MoveOrder;

/**
 * The steps of a move that involve another unit. Each method says whether it could add its step.
 */
final class Manoeuvres {
  private static final int FACINGS = 6;

  private Manoeuvres() {}

  /** Takes on a passenger that stands where the move ends, or puts one down. No step may follow. */
  static boolean finish(Game game, MovePath path, MoveOrder order) {
    if (order.hasRam() && !Feature.RAMMING.or(false, () -> isRamAllowed(game, path, order))) {
      return false;
    }
    if (!order.hasLoad() && !order.hasUnload()) {
      return true;
    }
    return Feature.CARRYING.or(
        false,
        () ->
            (!order.hasLoad() || load(game, path, order))
                && (!order.hasUnload() || unload(game, path, order)));
  }

  /** Enters the enemy's hex, by a charge or from above. */
  static boolean ram(Game game, MovePath path, MoveOrder order) {
    Entity target = game.getEntity(order.getRam());
    return target != null
        && Feature.RAMMING.run(
            () -> path.addStep(order.getJump() ? MoveStepType.DFA : MoveStepType.CHARGE, target));
  }

  private static boolean isRamAllowed(Game game, MovePath path, MoveOrder order) {
    Entity unit = path.getEntity();
    Entity target = game.getEntity(order.getRam());
    if (target == null
        || target.getPosition() == null
        || isVehicleOnTheEdge(game, target)
        || !(order.getJump() ? unit.canDFA() : unit.canCharge())) {
      return false;
    }
    // MegaMek works the path out afresh, so it is given a copy.
    TargetRoll roll =
        order.getJump()
            ? DfaAttackAction.toHit(game, unit.getId(), target, path.clone())
            : new ChargeAttackAction(
                    unit.getId(), target.getTargetType(), target.getId(), target.getPosition())
                .toHit(game, path.clone());
    return roll.getValue() != TargetRoll.IMPOSSIBLE;
  }

  /** A wreck that is driven off the board stops the server; see UPSTREAM.md. */
  private static boolean isVehicleOnTheEdge(Game game, Entity target) {
    return Kinds.isTank(target)
        && IntStream.range(0, FACINGS)
            .anyMatch(way -> !game.getBoard().contains(target.getPosition().translated(way)));
  }

  private static boolean load(Game game, MovePath path, MoveOrder order) {
    Entity passenger = game.getEntity(order.getLoad());
    return passenger != null
        && path.getFinalCoords().equals(passenger.getPosition())
        && path.addStep(MoveStepType.LOAD) != null;
  }

  private static boolean unload(Game game, MovePath path, MoveOrder order) {
    Entity passenger = game.getEntity(order.getUnload());
    return path.getEntity().getLoadedUnits().contains(passenger)
        && path.addStep(MoveStepType.UNLOAD, passenger) != null;
  }
}
