package sds.bridge.encode;

import megamek.common.Entity;
import megamek.common.EntityMovementType;
import megamek.common.MovePath;
import megamek.common.MovePath.MoveStepType;
import sds.bridge.feature.Feature;
import sds.wire.v1.Mobility;
import sds.wire.v1.Unit;

/**
 * Learns what holds a unit back by trying steps in its own hex. The causes are many, such as
 * quirks, wind, dumped ammunition and ground that it should not be on, and none has to be named
 * here.
 */
public final class Probes {
  private Probes() {}

  /** What to add to a unit that has yet to move. */
  static Unit limits(Entity unit, Mobility mobility) {
    Unit.Builder limits = Unit.newBuilder();
    Feature.SPEEDS.run(() -> addTurning(unit, mobility, limits));
    if (mobility.getJump() > 0 && !unit.isProne()) {
      Feature.JUMPING.run(() -> addJumping(unit, limits));
    }
    return limits.build();
  }

  /** Whether a unit can turn in the air, as one with a mechanical jump booster cannot. */
  public static boolean turnsInJumps(Entity unit) {
    return allows(unit, MoveStepType.START_JUMP, MoveStepType.TURN_LEFT);
  }

  /** A path that starts a jump marks its unit, and later paths would then climb onto roofs. */
  public static void forgetJump(Entity unit) {
    Feature.BUILDINGS.run(() -> unit.setIsJumpingNow(false));
  }

  public static boolean endsIllegally(MovePath path) {
    return path.getLastStep().getMovementType(false) == EntityMovementType.MOVE_ILLEGAL;
  }

  private static void addJumping(Entity unit, Unit.Builder limits) {
    if (!turnsInJumps(unit)) {
      limits.addTraits(allows(unit, MoveStepType.START_JUMP) ? "jump_booster" : "cannot_jump");
    }
  }

  private static void addTurning(Entity unit, Mobility mobility, Unit.Builder limits) {
    MovePath path = new MovePath(unit.getGame(), unit);
    if (Kinds.isTroops(unit)) {
      if (path.addStep(MoveStepType.TURN_LEFT).getMpUsed() > mobility.getSpent()) {
        limits.addTraits("slow_turns");
      }
      return;
    }
    boolean landed = Kinds.hovers(unit) && !unit.isAirborneVTOLorWIGE() && !unit.isProne();
    int walk = mobility.getWalk();
    if (mobility.getSpent() > 0 && unit.getMovedBackwards()) {
      limits.getMobilityBuilder().setLimit(walk); // which only a step into another hex would show
    }
    if (!unit.isProne()) {
      path.addStep(MoveStepType.CLIMB_MODE_OFF); // or a superheavy Mek could not turn indoors
    }
    // It turns until it runs, which on a road a vehicle does one point later.
    for (int points = mobility.getSpent(); !landed && points <= walk + 1; points++) {
      if (endsIllegally(path.addStep(MoveStepType.TURN_LEFT))) {
        if (Math.min(points, walk) < mobility.getRun()) {
          limits.getMobilityBuilder().setLimit(Math.min(points, walk));
        }
        return;
      } else if (path.getLastStep().getMovementType(false).name().endsWith("RUN")) {
        return;
      }
      if (Kinds.mode(unit).equals("tripod")) {
        path.addStep(MoveStepType.CLIMB_MODE_OFF); // or its next turn would be free
      }
    }
  }

  private static boolean allows(Entity unit, MoveStepType... steps) {
    MovePath path = new MovePath(unit.getGame(), unit);
    for (MoveStepType step : steps) {
      path.addStep(step);
    }
    forgetJump(unit);
    return !endsIllegally(path);
  }
}
