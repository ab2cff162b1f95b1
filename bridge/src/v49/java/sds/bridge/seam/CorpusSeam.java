package sds.bridge.seam;

import megamek.common.Entity;
import megamek.common.MechSummary;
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
}
