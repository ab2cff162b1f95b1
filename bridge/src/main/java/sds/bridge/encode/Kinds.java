package sds.bridge.encode;

import java.util.Locale;
import java.util.Set;
import megamek.common.BattleArmor;
import megamek.common.EjectedCrew;
import megamek.common.Entity;
import megamek.common.GunEmplacement;
import megamek.common.Infantry;
import megamek.common.Mech;
import megamek.common.MiscType;
import megamek.common.Protomech;
import megamek.common.SupportTank;
import megamek.common.Tank;
import megamek.common.VTOL;
import sds.bridge.feature.Feature;

/** What kind of thing a unit is, and which kinds the service plays. */
public final class Kinds {
  private static final Set<String> LEGS = Set.of("biped", "quad", "tripod");
  private static final Set<String> WHEELS = Set.of("tracked", "wheeled", "hover");

  private Kinds() {}

  public static String of(Entity unit) {
    return Feature.OTHER_UNITS.or(unit instanceof Mech ? "mek" : "other", () -> exactly(unit));
  }

  /** Whether a unit is a vehicle or a turret of any kind. */
  public static boolean isTank(Entity unit) {
    return Feature.OTHER_UNITS.or(false, () -> unit instanceof Tank);
  }

  private static String exactly(Entity unit) {
    if (unit instanceof EjectedCrew) {
      return "pilot";
    } else if (unit.isAero()) {
      return "aero";
    } else if (unit instanceof Mech) {
      return "mek";
    } else if (unit instanceof GunEmplacement) {
      return "turret";
    } else if (unit instanceof VTOL) {
      return "vtol";
    } else if (unit instanceof Tank) {
      return "vehicle";
    } else if (unit instanceof BattleArmor) {
      return "battle_armor";
    } else if (unit instanceof Infantry) {
      return "infantry";
    }
    return unit instanceof Protomech ? "protomek" : "other";
  }

  /** Whether every service plays this unit. {@link Capabilities} says which others one does. */
  public static boolean isPlayed(Entity unit) {
    if (unit.isOffBoard() || isAirborne(unit)) {
      return false;
    }
    switch (of(unit)) {
      case "pilot":
        return true;
      case "mek":
        return LEGS.contains(mode(unit));
      case "vehicle":
        return WHEELS.contains(mode(unit));
      default:
        return false;
    }
  }

  /** Whether a unit is an AirMek, or a Mek on tracks or wheels. */
  static boolean isConverted(Entity unit) {
    return of(unit).equals("mek") && (WHEELS.contains(mode(unit)) || mode(unit).equals("wige"));
  }

  /** Whether a unit is troops that move under water. */
  static boolean dives(Entity unit) {
    return isTroops(unit) && (mode(unit).equals("umu") || mode(unit).equals("submarine"));
  }

  /** Whether a unit is a ground vehicle that floats. A support vehicle must be sealed as well. */
  static boolean isAmphibious(Entity unit) {
    return isTank(unit)
        && Feature.EQUIPMENT.or(
            false,
            () ->
                unit.hasWorkingMisc(MiscType.F_FULLY_AMPHIBIOUS)
                    && (!(unit instanceof SupportTank) || unit.hasEnvironmentalSealing()));
  }

  /** Whether a unit flies as aerospace does, which a VTOL does not. */
  static boolean isAirborne(Entity unit) {
    return Feature.OTHER_UNITS.or(false, () -> unit.isAirborne());
  }

  /** Whether a unit is a platoon or a squad of battle armour. */
  public static boolean isTroops(Entity unit) {
    return of(unit).equals("infantry") || of(unit).equals("battle_armor");
  }

  /** Whether a unit keeps to a height above the ground. */
  public static boolean hovers(Entity unit) {
    return (mode(unit).equals("vtol") || mode(unit).equals("wige")) && !isTroops(unit);
  }

  static String mode(Entity unit) {
    return unit.getMovementMode().name().toLowerCase(Locale.ROOT).replace("inf_", "");
  }
}
