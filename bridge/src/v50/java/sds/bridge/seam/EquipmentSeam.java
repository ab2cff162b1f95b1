package sds.bridge.seam;

import megamek.common.actions.ClubAttackAction;
import megamek.common.compute.Compute;
import megamek.common.enums.AimingMode;
import megamek.common.equipment.AmmoMounted;
import megamek.common.equipment.AmmoType;
import megamek.common.equipment.MiscMounted;
import megamek.common.equipment.Mounted;
import megamek.common.equipment.WeaponMounted;
import megamek.common.equipment.WeaponType;
import megamek.common.units.Entity;
import megamek.common.units.Infantry;
import megamek.common.weapons.lasers.VariableSpeedPulseLaserWeapon;

/** Questions about a mounted weapon that differ between versions of MegaMek, for 0.50.07 on. */
public final class EquipmentSeam {
  /** About what a rifle does. */
  private static final double USUAL_TROOPER = 0.5;

  private EquipmentSeam() {}

  /** How many shots the weapon fires in its present mode. */
  public static int shots(Mounted weapon) {
    return ((WeaponMounted) weapon).getCurrentShots();
  }

  /** Whether a machine gun fires only as part of an array. */
  public static boolean isInArray(Entity unit, Mounted weapon) {
    return unit.hasLinkedMGA((WeaponMounted) weapon);
  }

  /** Whether the weapon, as it is set up, may aim at a location of an immobile target. */
  public static boolean aimsAtImmobile(Mounted weapon) {
    return Compute.allowAimedShotWith((WeaponMounted) weapon, AimingMode.IMMOBILE);
  }

  public static boolean fits(Mounted bin, WeaponType weapon) {
    return AmmoType.isAmmoValid((AmmoMounted) bin, weapon);
  }

  public static boolean canSwitch(Mounted weapon, AmmoType ammo) {
    return AmmoType.canSwitchToAmmo((WeaponMounted) weapon, ammo);
  }

  /** The weapon's own modifier at short (1), medium (2) or long (3) range. */
  public static int toHitModifier(Mounted weapon, int bracket) {
    WeaponType type = (WeaponType) weapon.getType();
    if (Calls.ask(Boolean.class, type, "hasHitModifiersByRange").orElse(false)) {
      return Calls.ask(Integer.class, type, "getToHitModifierAtRange", weapon, bracket).orElse(0);
    }
    boolean fades = type instanceof VariableSpeedPulseLaserWeapon;
    return type.getToHitModifier(weapon) + (fades ? bracket : 0);
  }

  public static int clubDamage(Entity mek, Mounted club) {
    return ClubAttackAction.getDamageFor(mek, (MiscMounted) club, false, false);
  }

  /** From 0.51 only the subclass ConvInfantry has this. */
  public static double damagePerTrooper(Infantry platoon) {
    return Calls.ask(Double.class, platoon, "getDamagePerTrooper").orElse(USUAL_TROOPER);
  }
}
