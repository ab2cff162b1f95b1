package sds.bridge.encode;

import megamek.common.Coords;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.MovePath;
import megamek.common.MovePath.MoveStepType;
import megamek.common.Terrains;
import sds.bridge.feature.Feature;
import sds.bridge.seam.BotSeam;
import sds.bridge.seam.CorpusSeam;
import sds.wire.v1.Mobility;

/** Encodes how far a unit can go. */
final class MobilityEncoder {
  private static final double RUN_PER_WALK = 1.5;

  private MobilityEncoder() {}

  static Mobility encode(Entity unit) {
    int walk = Math.max(0, unit.getWalkMP());
    int run =
        Feature.SPEEDS.or(
            (int) Math.ceil(walk * RUN_PER_WALK), () -> BotSeam.runWithoutBoosters(unit));
    int jump =
        Feature.JUMPING.or(
            0,
            () ->
                unit.getPosition() == null || unit.isOffBoard()
                    ? unit.getJumpMP()
                    : unit.getJumpMPWithTerrain());
    Mobility.Builder mobility =
        Mobility.newBuilder()
            .setMode(Kinds.mode(unit))
            .setWalk(walk)
            .setRun(Math.max(0, run))
            .setJump(Math.max(0, jump))
            .setCoolWalk(Math.max(0, Feature.SPEEDS.or(walk, () -> BotSeam.coolWalk(unit))))
            .setHexSurcharge(Feature.CONDITIONS.or(0, () -> hexSurcharge(unit)));
    if (Kinds.dives(unit)) {
      Feature.INFANTRY.run(() -> mobility.setSwim(unit.getActiveUMUCount()));
    }
    Feature.BOOSTERS.run(() -> addBoost(unit, mobility));
    Feature.CONDITIONS.run(() -> addGravity(unit, mobility));
    return mobility.build();
  }

  private static void addBoost(Entity unit, Mobility.Builder mobility) {
    var boosters = unit.getArmedMPBoosters();
    if ((boosters.hasMASC() || boosters.hasSupercharger()) && unit.getRunMP() > mobility.getRun()) {
      mobility
          .setBoostedRun(unit.getRunMP())
          .setBoostNumber(
              Math.max(
                  boosters.hasMASC() ? unit.getMASCTarget() : 0,
                  boosters.hasSupercharger() ? unit.getSuperchargerTarget() : 0));
    }
  }

  private static void addGravity(Entity unit, Mobility.Builder mobility) {
    if (unit.getGame().getPlanetaryConditions().getGravity() != 1) {
      mobility
          .setSafeRun(Math.max(0, unit.getRunningGravityLimit()))
          .setSafeJump(Math.max(0, CorpusSeam.listedJump(unit)));
    }
  }

  /** What fog and darkness add to a hex: the cost of a careful step over a reckless one's. */
  private static int hexSurcharge(Entity unit) {
    Game game = unit.getGame();
    Coords here = unit.getPosition();
    if (here == null || Kinds.isAirborne(unit) || BotSeam.conditions(game).isEmpty()) {
      return 0;
    }
    for (int turns = 0; turns < 6; turns++) {
      var next = game.getBoard().getHex(here.translated((unit.getFacing() + turns) % 6));
      // Care costs a point on ice too.
      if (game.getBoard().contains(here) && next != null && !next.containsTerrain(Terrains.ICE)) {
        return Math.max(0, stepCost(unit, turns, true) - stepCost(unit, turns, false));
      }
    }
    return 0;
  }

  private static int stepCost(Entity unit, int turns, boolean careful) {
    MovePath path = new MovePath(unit.getGame(), unit);
    path.setCareful(careful);
    for (int turn = 0; turn < turns; turn++) {
      path.addStep(MoveStepType.TURN_RIGHT);
    }
    path.addStep(MoveStepType.FORWARDS);
    return path.getMpUsed();
  }
}
