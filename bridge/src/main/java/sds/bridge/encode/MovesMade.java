package sds.bridge.encode;

import megamek.common.Compute;
import megamek.common.Coords;
import megamek.common.Entity;
import megamek.common.Game;
import sds.wire.v1.Moved;
import sds.wire.v1.Unit;

/** Encodes how a unit has moved this round. */
final class MovesMade {
  private MovesMade() {}

  static void add(Game game, Entity unit, Unit.Builder encoded) {
    Moved moved = moved(game, unit);
    encoded.setMoved(moved);
    if (game.getPhase().isMovement() && encoded.hasHeat()) {
      // MegaMek adds the heat of moving only when every unit has moved.
      int heat = HeatEncoder.ofMove(unit, moved.getGait(), moved.getHexes());
      encoded.getHeatBuilder().setBuilt(encoded.getHeat().getBuilt() + heat);
    }
  }

  private static Moved moved(Game game, Entity unit) {
    int attacking = Compute.getAttackerMovementModifier(game, unit.getId()).getValue();
    Moved.Builder moved =
        Moved.newBuilder()
            .setGait(gait(unit.moved.name()))
            .setHexes(Math.max(0, unit.delta_distance))
            .setAttackerModifier(Math.min(UnitEncoder.MUST_FAIL, attacking))
            .setTargetModifier(Compute.getTargetMovementModifier(game, unit.getId()).getValue());
    Coords last = null;
    for (Coords hex : unit.getPassedThrough()) {
      if (!hex.equals(last) && game.getBoard().contains(hex)) {
        moved.addPath(Hexes.encode(hex));
      }
      last = hex;
    }
    return moved.build();
  }

  private static String gait(String name) {
    if (name.endsWith("SPRINT")) {
      return "sprint";
    } else if (name.endsWith("RUN") || name.endsWith("SKID") || name.endsWith("OVER_THRUST")) {
      return "run";
    } else if (name.endsWith("WALK") || name.endsWith("STAND") || name.endsWith("SAFE_THRUST")) {
      return "walk";
    }
    return name.endsWith("JUMP") ? "jump" : "none";
  }
}
