package sds.bridge.encode;

import megamek.common.Entity;
import megamek.common.Mech;
import megamek.common.PlanetaryConditions;
import sds.bridge.feature.Feature;
import sds.wire.v1.Heat;

/** Encodes a Mek's heat, and what adds to it. */
final class HeatEncoder {
  private static final int USUAL_WALKING = 1;
  private static final int USUAL_RUNNING = 2;
  private static final int LEAST_JUMPING = 3;

  private HeatEncoder() {}

  /** The heat of a Mek that can jump so far from where it stands. */
  static Heat encode(Mech mek, int jump) {
    Heat.Builder heat =
        Heat.newBuilder()
            .setLevel(Math.max(0, mek.heat))
            .setSinking(Math.max(0, mek.getHeatCapacityWithWater()))
            .setIdle(
                Feature.HEAT_SOURCES.or(0, () -> ofEquipment(mek))
                    + Feature.CONDITIONS.or(0, () -> ofClimate(mek)))
            .setWalking(walking(mek))
            .setRunning(running(mek))
            .setBuilt(
                Feature.HEAT_SOURCES.or(
                    0, () -> Math.max(0, mek.heatBuildup + mek.heatFromExternal)));
    int farthest = Math.max(jump, Feature.JUMPING.or(0, () -> mek.getJumpMP()));
    for (int hexes = 1; hexes <= farthest; hexes++) {
      heat.addJumping(jumping(mek, hexes));
    }
    return heat.build();
  }

  /** The heat of a move at a gait as the wire names it. */
  static int ofMove(Entity mek, String gait, int hexes) {
    switch (gait) {
      case "walk":
        return walking(mek);
      case "run":
        return running(mek);
      case "sprint":
        return Feature.HEAT_SOURCES.or(USUAL_RUNNING, () -> mek.getSprintHeat());
      case "jump":
        return jumping(mek, hexes);
      default:
        return 0;
    }
  }

  private static int walking(Entity mek) {
    return Feature.HEAT_SOURCES.or(USUAL_WALKING, () -> Math.max(0, mek.getWalkHeat()));
  }

  private static int running(Entity mek) {
    return Feature.HEAT_SOURCES.or(USUAL_RUNNING, () -> Math.max(0, mek.getRunHeat()));
  }

  private static int jumping(Entity mek, int hexes) {
    return Feature.HEAT_SOURCES.or(
        Math.max(LEAST_JUMPING, hexes), () -> Math.max(0, mek.getJumpHeat(hexes)));
  }

  private static int ofClimate(Mech mek) {
    PlanetaryConditions conditions = mek.getGame().getPlanetaryConditions();
    int climate = mek.hasLaserHeatSinks() ? 0 : conditions.getTemperatureDifference(50, -30);
    return conditions.getTemperature() > 0 ? climate : -climate;
  }

  private static int ofEquipment(Mech mek) {
    return mek.getEngineCritHeat()
        + (mek.isStealthOn() || mek.isVoidSigOn() || mek.isNullSigOn() ? 10 : 0)
        + (mek.isChameleonShieldOn() ? 6 : 0)
        + (Feature.EQUIPMENT.or(false, () -> mek.hasActiveNovaCEWS()) ? 2 : 0)
        - (Traits.hasQuirk(mek, "combat_computer") ? 4 : 0);
  }
}
