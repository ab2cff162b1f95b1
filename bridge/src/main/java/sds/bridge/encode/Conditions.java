package sds.bridge.encode;

import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.PlanetaryConditions;
import megamek.common.WeaponType;
import sds.bridge.seam.BotSeam;

/** What planetary conditions add to a shot. */
final class Conditions {
  private static final int MODERATE_GALE = 2;
  private static final int TORNADO = 5;

  private Conditions() {}

  /** What light, weather and interference add to every shot by this unit. */
  static int forUnit(Game game, Entity attacker) {
    PlanetaryConditions conditions = game.getPlanetaryConditions();
    return conditions.getLightHitPenalty(true)
        + conditions.getWeatherHitPenalty(attacker)
        + (conditions.hasEMI() ? 2 : 0);
  }

  /** What wind, fog, sand and gravity add to shots with this kind of weapon. */
  static int forWeapon(Game game, WeaponType weapon) {
    PlanetaryConditions conditions = game.getPlanetaryConditions();
    int wind = BotSeam.wind(conditions);
    boolean energy = weapon.hasFlag(WeaponType.F_ENERGY);
    boolean ballistic = weapon.hasFlag(WeaponType.F_BALLISTIC);
    boolean missile = weapon.hasFlag(WeaponType.F_MISSILE);
    int modifier = 0;
    if (wind >= TORNADO) {
      modifier = energy && wind == TORNADO ? 2 : 3;
    } else if (wind >= MODERATE_GALE && (ballistic || missile)) {
      modifier = wind - MODERATE_GALE + (missile ? 1 : 0);
    }
    if (energy && BotSeam.isHeavyFog(conditions)) {
      modifier++;
    }
    if (energy && conditions.isSandBlowing() && wind >= MODERATE_GALE) {
      modifier++;
    }
    if (ballistic || missile) {
      modifier += (int) Math.abs((conditions.getGravity() - 1.0f) / 0.2f);
    }
    return modifier;
  }
}
