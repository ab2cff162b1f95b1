package sds.bridge.encode;

import java.util.function.Supplier;
import megamek.common.Entity;
import megamek.common.Mounted;
import megamek.common.Tank;
import sds.bridge.feature.Feature;

/** How a unit's torso and turrets stand. Setting it changes only this client's copy. */
public final class Turning {
  public final int aim;
  public final int secondAim;

  public Turning(int aim, int secondAim) {
    this.aim = aim;
    this.secondAim = secondAim;
  }

  /** As the unit stands now. */
  public static Turning of(Entity unit) {
    int secondAim =
        Feature.SECOND_TURRETS.or(
            0,
            () ->
                hasSecondTurret(unit) ? Math.floorMod(((Tank) unit).getDualTurretFacing(), 6) : 0);
    return new Turning(unit.getSecondaryFacing(), secondAim);
  }

  /** Whether a unit's torso or turret faces this way or may be turned to. */
  public static boolean canAim(Entity unit, int aim) {
    return aim == unit.getSecondaryFacing()
        || Feature.TWISTING.or(
            false, () -> unit.canChangeSecondaryFacing() && unit.isValidSecondaryFacing(aim));
  }

  /** Whether a unit has a front turret that is neither locked nor jammed. */
  public static boolean turnsSecondTurret(Entity unit) {
    return Feature.SECOND_TURRETS.or(
        false,
        () -> {
          if (!hasSecondTurret(unit)) {
            return false;
          }
          Tank tank = (Tank) unit;
          return !tank.isTurretLocked(tank.getLocTurret2())
              && !tank.isTurretJammed(tank.getLocTurret2());
        });
  }

  public static boolean isInSecondTurret(Entity unit, Mounted weapon) {
    return Feature.SECOND_TURRETS.or(
        false,
        () -> hasSecondTurret(unit) && weapon.getLocation() == ((Tank) unit).getLocTurret2());
  }

  /** Asks MegaMek a question with the unit standing this way, and then puts it back. */
  public <T> T whileSet(Entity unit, Supplier<T> question) {
    Turning before = of(unit);
    try {
      set(unit);
      return question.get();
    } finally {
      before.set(unit);
    }
  }

  /** Whether a Mek that has not twisted may flip its arms to the rear. */
  public static boolean canFlipArms(Entity unit) {
    return Feature.FLIPPED_ARMS.or(
        false,
        () ->
            unit.canFlipArms() && !unit.isProne() && unit.getSecondaryFacing() == unit.getFacing());
  }

  /** Asks MegaMek a question with a Mek's arms flipped, and then puts them back. */
  public static <T> T whileFlipped(Entity unit, Supplier<T> question) {
    try {
      Feature.FLIPPED_ARMS.run(() -> unit.setArmsFlipped(true));
      return question.get();
    } finally {
      Feature.FLIPPED_ARMS.run(() -> unit.setArmsFlipped(false));
    }
  }

  /** Newer versions count any call as the round's one twist, so none is made without need. */
  public void set(Entity unit) {
    Turning now = of(unit);
    if (aim != now.aim) {
      Feature.TWISTING.run(() -> unit.setSecondaryFacing(aim));
    }
    if (secondAim != now.secondAim) {
      Feature.SECOND_TURRETS.run(
          () -> ((Tank) unit).setDualTurretOffset(Math.floorMod(secondAim - unit.getFacing(), 6)));
    }
  }

  private static boolean hasSecondTurret(Entity unit) {
    return Kinds.isTank(unit)
        && Feature.SECOND_TURRETS.or(false, () -> !((Tank) unit).hasNoDualTurret());
  }
}
