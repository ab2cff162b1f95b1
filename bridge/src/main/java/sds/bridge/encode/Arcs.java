package sds.bridge.encode;

import megamek.common.Compute;
import megamek.common.Entity;

/** Names MegaMek's firing arcs. */
final class Arcs {
  private Arcs() {}

  /** The wire's name for a weapon's arc. */
  static String of(Entity unit, int weapon) {
    switch (unit.getWeaponArc(weapon)) {
      case Compute.ARC_360:
        return "all";
      case Compute.ARC_LEFTARM:
        return "left_arm";
      case Compute.ARC_RIGHTARM:
        return "right_arm";
      case Compute.ARC_REAR:
      case Compute.ARC_AFT:
      case Compute.ARC_PINTLE_TURRET_REAR:
        return "rear";
      case Compute.ARC_LEFTSIDE:
      case Compute.ARC_LEFT_BROADSIDE:
      case Compute.ARC_SPONSON_TURRET_LEFT:
      case Compute.ARC_PINTLE_TURRET_LEFT:
        return "left_side";
      case Compute.ARC_RIGHTSIDE:
      case Compute.ARC_RIGHT_BROADSIDE:
      case Compute.ARC_SPONSON_TURRET_RIGHT:
      case Compute.ARC_PINTLE_TURRET_RIGHT:
        return "right_side";
      default:
        return "forward";
    }
  }
}
