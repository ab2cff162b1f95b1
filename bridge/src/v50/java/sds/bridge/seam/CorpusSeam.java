package sds.bridge.seam;

import megamek.common.MPCalculationSetting;
import megamek.common.equipment.MiscMounted;
import megamek.common.equipment.Mounted;
import megamek.common.loaders.MekSummary;
import megamek.common.units.Entity;
import megamek.common.units.UnitRole;

/** What reading designs needs from MegaMek 0.50.07 and later. */
public final class CorpusSeam {
  private CorpusSeam() {}

  public static UnitRole role(Entity unit) {
    return unit.getRole();
  }

  public static UnitRole role(MekSummary design) {
    return design.getRole();
  }

  /** Walking MP as MegaMek's unit list counts them: without gravity. */
  public static int listedWalk(Entity unit) {
    return unit.getWalkMP(MPCalculationSetting.NO_GRAVITY);
  }

  /** Jumping MP as MegaMek's unit list counts them: without gravity. */
  public static int listedJump(Entity unit) {
    return unit.getJumpMP(MPCalculationSetting.NO_GRAVITY);
  }

  /** Restores spent modular armour, which slows a Mek again. */
  public static void mendShielding(Mounted equipment) {
    if (equipment instanceof MiscMounted) {
      ((MiscMounted) equipment).setDamageTaken(0);
    }
  }
}
