package sds.bridge.encode;

import java.util.Locale;
import megamek.common.Entity;
import megamek.common.EquipmentType;
import megamek.common.ILocationExposureStatus;
import megamek.common.LandAirMech;
import megamek.common.Mech;
import megamek.common.Mounted;
import megamek.common.QuadVee;
import megamek.common.Tank;
import sds.bridge.feature.Feature;
import sds.wire.v1.Internals;
import sds.wire.v1.Unit;
import sds.wire.v1.VehicleDamage;

/** Encodes what lies under the armour of a Mek, a ground vehicle or a VTOL. */
final class InternalsEncoder {
  private static final int MINOR = 1;
  private static final int MODERATE = 2;
  private static final int HEAVY = 3;

  /** The class of a place for troops inside the hull, which has been renamed. */
  private static final String COMPARTMENT = "TroopSpace|InfantryCompartment";

  private InternalsEncoder() {}

  /** Adds a unit's internals, if it is of a kind that has them on the wire. */
  static void add(Entity unit, Unit.Builder encoded) {
    String kind = Kinds.of(unit);
    if (kind.equals("mek") || kind.equals("vehicle") || kind.equals("vtol")) {
      encoded.setInternals(encode(unit));
    }
  }

  private static Internals encode(Entity unit) {
    Internals.Builder internals =
        Internals.newBuilder()
            .setWalk(Math.max(0, unit.getOriginalWalkMP()))
            .setPiloting(unit.getCrew().getPiloting())
            .addAllComponents(Components.of(unit))
            .setArmor(
                unit.hasPatchworkArmor()
                    ? "patchwork"
                    : word(
                        EquipmentType.getArmorTypeName(unit.getArmorType(unit.firstArmorIndex()))));
    trait(internals, "fusion", unit.hasEngine() && unit.getEngine().isFusion());
    trait(internals, "superheavy", unit.isSuperHeavy());
    trait(internals, "support", unit.isSupportVehicle());
    trait(internals, "networked", unit.getGame().getC3NetworkMembers(unit).size() > 1);
    trait(internals, "quirks", unit.countQuirks() > 0);
    trait(internals, "abilities", unit.getCrew().countOptions() > 0);
    if (unit instanceof Mech) {
      addMek((Mech) unit, internals);
    } else {
      trait(internals, "dual_turret", !((Tank) unit).hasNoDualTurret());
      internals.setVehicle(damage((Tank) unit));
      Feature.CARRYING.run(() -> internals.setTroopSpace(troopSpace(unit)));
    }
    return internals.build();
  }

  private static void addMek(Mech mek, Internals.Builder internals) {
    internals
        .setStructure(word(EquipmentType.getStructureTypeName(mek.getStructureType())))
        .setGyro(word(mek.getGyroTypeString()))
        .setCockpit(word(mek.getCockpitTypeString()));
    trait(internals, "auto_eject", mek.isAutoEject());
    trait(internals, "industrial", mek.isIndustrial());
    trait(internals, "convertible", mek instanceof LandAirMech || mek instanceof QuadVee);
    trait(internals, "laser_sinks", mek.hasLaserHeatSinks());
    for (Mounted mount : mek.getMisc()) {
      if (mount.getLocation() == Entity.LOC_NONE) {
        internals.setEngineSinking(
            internals.getEngineSinking() + Components.sinking(mount.getType()));
      }
    }
    for (int at = 0; at < mek.locations(); at++) {
      if (mek.getLocationStatus(at) == ILocationExposureStatus.BREACHED) {
        internals.addBreached(Locations.name(mek, at));
      }
    }
  }

  private static float troopSpace(Entity unit) {
    double tons = 0;
    for (var place : unit.getTransports()) {
      if (place.getClass().getSimpleName().matches(COMPARTMENT)) {
        tons += place.getUnused();
        for (Entity troops : place.getLoadedUnits()) {
          tons += troops.getWeight();
        }
      }
    }
    return (float) tons;
  }

  private static VehicleDamage damage(Tank tank) {
    VehicleDamage.Builder damage =
        VehicleDamage.newBuilder()
            .setLostPoints(Math.max(0, tank.getMotiveDamage()))
            .setImmobilized(tank.isMovementHit())
            .setEngineHit(tank.isEngineHit())
            .setDriverHit(tank.isDriverHit())
            .setCommanderHit(tank.isCommanderHit())
            .setStunnedRounds(Math.max(0, tank.getStunnedTurns()))
            .setSensorHits(tank.getSensorHits())
            .setTurretLocked(
                tank.isTurretLocked(tank.getLocTurret())
                    && !tank.isTurretJammed(tank.getLocTurret()))
            .setTurretJammed(tank.isTurretJammed(tank.getLocTurret()))
            .setTurretEverJammed(tank.isTurretEverJammed(tank.getLocTurret()));
    if (tank.hasMinorMovementDamage()) {
      damage.addMotiveGrades(MINOR);
    }
    if (tank.hasModerateMovementDamage()) {
      damage.addMotiveGrades(MODERATE);
    }
    if (tank.hasHeavyMovementDamage()) {
      damage.addMotiveGrades(HEAVY);
    }
    for (int at = 0; at < tank.locations(); at++) {
      if (tank.isStabiliserHit(at)) {
        damage.addStabilizers(Locations.name(tank, at));
      }
    }
    return damage.build();
  }

  /** One of MegaMek's names as the wire spells it: "Ferro-Lamellor" is "ferro_lamellor". */
  private static String word(String name) {
    return name.strip().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_");
  }

  private static void trait(Internals.Builder internals, String name, boolean holds) {
    if (holds) {
      internals.addTraits(name);
    }
  }
}
