package sds.bridge.encode;

import megamek.common.AmmoType;
import megamek.common.Mounted;
import megamek.common.WeaponType;
import megamek.common.weapons.infantry.InfantryWeapon;
import sds.bridge.feature.Feature;

/** Tells the uncommon kinds of weapon apart. One that cannot be told counts as an ordinary one. */
public final class Armament {
  /** MegaMek's name for the attack that troops make once they cling to a Mek. */
  static final String SWARM_DAMAGE = "SwarmWeaponMek";

  private Armament() {}

  public static boolean isArtillery(Mounted weapon) {
    return Feature.ARTILLERY.or(false, () -> weapon.getType().hasFlag(WeaponType.F_ARTILLERY));
  }

  static boolean isSmallArm(Mounted weapon) {
    return Feature.INFANTRY.or(false, () -> weapon.getType() instanceof InfantryWeapon);
  }

  static boolean isTag(Mounted weapon) {
    return Feature.DESIGNATORS.or(false, () -> weapon.getType().hasFlag(WeaponType.F_TAG));
  }

  /** "leg_attack" or "swarm" for what infantry do to a Mek by hand; otherwise empty. */
  static String assault(Mounted weapon) {
    String name = Feature.INFANTRY.or("", () -> weapon.getType().getInternalName());
    if (name.equals("LegAttack")) {
      return "leg_attack";
    }
    return name.equals("SwarmMek") || name.equals(SWARM_DAMAGE) ? "swarm" : "";
  }

  static boolean isOneShot(Mounted weapon) {
    return Feature.SPECIAL_WEAPONS.or(false, () -> weapon.getType().hasFlag(WeaponType.F_ONESHOT));
  }

  public static boolean isAntiMissile(Mounted weapon) {
    return Feature.SPECIAL_WEAPONS.or(false, () -> weapon.getType().hasFlag(WeaponType.F_AMS));
  }

  static boolean isFlamer(Mounted weapon) {
    return Feature.SPECIAL_WEAPONS.or(false, () -> weapon.getType().hasFlag(WeaponType.F_FLAMER));
  }

  static boolean isMachineGun(Mounted weapon) {
    return Feature.SPECIAL_WEAPONS.or(false, () -> weapon.getType().hasFlag(WeaponType.F_MG));
  }

  /** Whether a multi-missile launcher's round is of the long-range kind. */
  static boolean isLongRange(AmmoType ammo) {
    return Feature.SPECIAL_WEAPONS.or(false, () -> ammo.hasFlag(AmmoType.F_MML_LRM));
  }
}
