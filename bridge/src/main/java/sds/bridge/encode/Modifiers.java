package sds.bridge.encode;

import java.util.List;
import java.util.Set;
import megamek.common.AmmoType;
import megamek.common.Compute;
import megamek.common.Entity;
import megamek.common.Mech;
import megamek.common.MiscType;
import megamek.common.Mounted;
import megamek.common.SupportTank;
import megamek.common.Tank;
import megamek.common.TargetRoll;
import megamek.common.WeaponType;
import sds.bridge.feature.Feature;
import sds.bridge.seam.BotSeam;
import sds.bridge.seam.EquipmentSeam;

/** The parts of a to-hit number that depend on neither the target nor where anyone stands. */
final class Modifiers {
  /** Fire control that is fitted to one launcher. */
  enum Guidance {
    ARTEMIS_IV,
    ARTEMIS_V,
    APOLLO
  }

  private Modifiers() {}

  /** One number for each of the short, medium and long brackets. */
  static List<Integer> of(Entity unit, Mounted weapon, AmmoType ammo, Set<String> munitions) {
    WeaponType type = (WeaponType) weapon.getType();
    int fixed =
        ofWeapon(unit, weapon, munitions)
            + ofAmmo(weapon, ammo, munitions, isCore(unit))
            + ofUnit(unit)
            + ofCrew(unit, type)
            + Compute.getDamageWeaponMods(unit, weapon).getValue()
            + Feature.CONDITIONS.or(0, () -> Conditions.forWeapon(unit.getGame(), type));
    // A bot adds the usual 0, 2 and 4 for range; a sniper or a targeting quirk departs from them.
    return List.of(
        fixed + EquipmentSeam.toHitModifier(weapon, 1) + unit.getShortRangeModifier(),
        fixed + EquipmentSeam.toHitModifier(weapon, 2) + unit.getMediumRangeModifier() - 2,
        fixed + EquipmentSeam.toHitModifier(weapon, 3) + unit.getLongRangeModifier() - 4);
  }

  /** Whether damage rules out every shot, as it does for a ProtoMek's main gun with no arms. */
  static boolean cannotBeAimed(Entity unit, Mounted weapon) {
    return Compute.getDamageWeaponMods(unit, weapon).getValue() >= TargetRoll.AUTOMATIC_FAIL;
  }

  static boolean isCore(Entity unit) {
    return BotSeam.edition(unit.getGame()).equals("core");
  }

  static boolean isGuidedBy(Mounted weapon, Guidance guidance) {
    return Feature.SPECIAL_WEAPONS.or(false, () -> isFittedWith(weapon, guidance));
  }

  private static boolean isFittedWith(Mounted weapon, Guidance guidance) {
    Mounted fitted = weapon.getLinkedBy();
    if (fitted == null || !(fitted.getType() instanceof MiscType) || fitted.isInoperable()) {
      return false;
    }
    switch (guidance) {
      case ARTEMIS_IV:
        return fitted.getType().hasFlag(MiscType.F_ARTEMIS);
      case ARTEMIS_V:
        return fitted.getType().hasFlag(MiscType.F_ARTEMIS_V);
      default:
        return fitted.getType().hasFlag(MiscType.F_APOLLO);
    }
  }

  private static int ofWeapon(Entity unit, Mounted weapon, Set<String> munitions) {
    WeaponType type = (WeaponType) weapon.getType();
    boolean computed =
        unit.hasTargComp()
            && type.hasFlag(WeaponType.F_DIRECT_FIRE)
            && !munitions.contains("CLUSTER")
            && !munitions.contains("FLAK")
            && !BotSeam.ammoKind(type).equals("SBGAUSS");
    return when(computed, -1)
        + when(unit.hasFunctionalArmAES(weapon.getLocation()) && !weapon.isSplit(), -1)
        + when(type.hasFlag(WeaponType.F_MORTARTYPE_INDIRECT), 3)
        + Feature.QUIRKS.or(0, () -> ofQuirks(weapon));
  }

  private static int ofQuirks(Mounted weapon) {
    return when(weapon.hasQuirk("accurate"), -1)
        + when(weapon.hasQuirk("inaccurate"), 1)
        + when(weapon.hasQuirk("misrepaired_weapon"), 1)
        + when(weapon.hasQuirk("misreplaced_weapon"), 1);
  }

  private static int ofAmmo(Mounted weapon, AmmoType ammo, Set<String> munitions, boolean core) {
    if (ammo == null) {
      return 0;
    }
    return ammo.getToHitModifier()
        + when(!core && munitions.contains("ARMOR_PIERCING"), 1)
        + when(munitions.contains("FOLLOW_THE_LEADER"), 2)
        + when(munitions.contains("LISTEN_KILL"), -1)
        + when(
            munitions.contains("ARTEMIS_V_CAPABLE") && isGuidedBy(weapon, Guidance.ARTEMIS_V), -1)
        + when(!core && isGuidedBy(weapon, Guidance.APOLLO), -1);
  }

  private static int ofUnit(Entity unit) {
    int modifier =
        when(Traits.hasQuirk(unit, "sensor_ghosts"), 1)
            + when(unit.isVoidSigActive(), 1)
            + when(unit.isSufferingEMI(), 2);
    if (unit instanceof Mech) {
      int cockpit = ((Mech) unit).getCockpitType();
      modifier +=
          when(cockpit == Mech.COCKPIT_INDUSTRIAL, 1)
              + when(cockpit == Mech.COCKPIT_PRIMITIVE_INDUSTRIAL, 2)
              + when(cockpit == Mech.COCKPIT_PRIMITIVE && ((Mech) unit).isIndustrial(), 1)
              + when(cockpit == Mech.COCKPIT_DUAL && unit.getCrew().hasDedicatedGunner(), -1);
    } else if (unit instanceof Tank) {
      modifier += ((Tank) unit).getSensorHits() + when(((Tank) unit).isCommanderHit(), 1);
    }
    if (unit instanceof SupportTank && !unit.hasWorkingMisc(MiscType.F_ADVANCED_FIRECONTROL)) {
      modifier += unit.hasWorkingMisc(MiscType.F_BASIC_FIRECONTROL) ? 1 : 2;
    }
    return modifier;
  }

  private static int ofCrew(Entity unit, WeaponType type) {
    int modifier = when(unit.hasAbility("vdni") || unit.hasAbility("bvdni"), -1);
    String family = "";
    if (type.hasFlag(WeaponType.F_ENERGY)) {
      family = "Energy";
      modifier += when(unit.hasAbility("gunnery_laser"), -1);
    } else if (type.hasFlag(WeaponType.F_BALLISTIC)) {
      family = "Ballistic";
      modifier += when(unit.hasAbility("gunnery_ballistic"), -1);
    } else if (type.hasFlag(WeaponType.F_MISSILE)) {
      family = "Missile";
      modifier += when(unit.hasAbility("gunnery_missile"), -1);
    }
    if (unit.hasAbility("weapon_specialist", type.getName())) {
      return modifier - 2;
    } else if (!family.isEmpty() && unit.hasAbility("specialist")) {
      return modifier + (unit.hasAbility("specialist", family) ? -1 : 1);
    }
    return modifier;
  }

  private static int when(boolean holds, int modifier) {
    return holds ? modifier : 0;
  }
}
