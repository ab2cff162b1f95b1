package sds.bridge.seam;

import java.lang.reflect.Field;
import megamek.common.Entity;
import megamek.common.MechSummary;
import megamek.common.Mounted;
import megamek.common.UnitRole;
import megamek.common.UnitRoleHandler;

/** What reading designs needs from MegaMek 0.49. */
public final class CorpusSeam {
  private CorpusSeam() {}

  public static UnitRole role(Entity unit) {
    return UnitRoleHandler.getRoleFor(unit);
  }

  public static UnitRole role(MechSummary design) {
    return UnitRoleHandler.getRoleFor(design);
  }

  /** Walking MP as MegaMek's unit list counts them: without gravity. */
  public static int listedWalk(Entity unit) {
    return unit.getWalkMP(false, false);
  }

  /** Jumping MP as MegaMek's unit list counts them: without gravity. */
  public static int listedJump(Entity unit) {
    return unit.getJumpMP(false);
  }

  /** Restores spent modular armour, which slows a Mek again. MegaMek has no call for it. */
  public static void mendShielding(Mounted equipment) {
    try {
      Field damageTaken = Mounted.class.getDeclaredField("damageTaken");
      damageTaken.setAccessible(true);
      damageTaken.setInt(equipment, 0);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("This MegaMek has no Mounted.damageTaken", e);
    }
  }
}
