package sds.bridge.seam;

import megamek.common.AmmoType;
import megamek.common.Compute;
import megamek.common.Entity;
import megamek.common.Infantry;
import megamek.common.Mounted;
import megamek.common.WeaponType;
import megamek.common.actions.ClubAttackAction;
import megamek.common.enums.AimingMode;
import megamek.common.weapons.lasers.VariableSpeedPulseLaserWeapon;

/** Questions about a mounted weapon that differ between versions of MegaMek, for 0.49. */
public final class EquipmentSeam {
  private EquipmentSeam() {}

  /** How many shots the weapon fires in its present mode. */
  public static int shots(Mounted weapon) {
    return weapon.getCurrentShots();
  }

  /** Whether a machine gun fires only as part of an array. */
  public static boolean isInArray(Entity unit, Mounted weapon) {
    return unit.hasLinkedMGA(weapon);
  }

  /** Whether the weapon, as it is set up, may aim at a location of an immobile target. */
  public static boolean aimsAtImmobile(Mounted weapon) {
    return Compute.allowAimedShotWith(weapon, AimingMode.IMMOBILE);
  }

  public static boolean fits(Mounted bin, WeaponType weapon) {
    return AmmoType.isAmmoValid(bin, weapon);
  }

  public static boolean canSwitch(Mounted weapon, AmmoType ammo) {
    return AmmoType.canSwitchToAmmo(weapon, ammo);
  }

  /** The weapon's own modifier at short (1), medium (2) or long (3) range. */
  public static int toHitModifier(Mounted weapon, int bracket) {
    boolean fades = weapon.getType() instanceof VariableSpeedPulseLaserWeapon;
    return weapon.getType().getToHitModifier() + (fades ? bracket : 0);
  }

  public static int clubDamage(Entity mek, Mounted club) {
    return ClubAttackAction.getDamageFor(mek, club, false, false);
  }

  public static double damagePerTrooper(Infantry platoon) {
    return platoon.getDamagePerTrooper();
  }
}
