package sds.bridge.encode;

import java.util.ArrayList;
import java.util.List;
import megamek.common.AmmoType;
import megamek.common.CriticalSlot;
import megamek.common.Entity;
import megamek.common.Mech;
import megamek.common.Mounted;
import sds.bridge.feature.Feature;
import sds.wire.v1.Location;

/** Encodes a unit's armour, structure and critical slots. */
public final class Locations {
  /** A quad's front legs have the numbers of a biped's arms. */
  private static final List<String> MEK = List.of("HD", "CT", "RT", "LT", "RA", "LA", "RL", "LL");

  private Locations() {}

  /** The wire's name for one of a unit's locations. */
  public static String name(Entity unit, int location) {
    boolean mek = unit instanceof Mech && location >= 0 && location < MEK.size();
    return mek
        ? MEK.get(location)
        : Feature.OTHER_UNITS.or("L" + location, () -> unit.getLocationAbbr(location));
  }

  static List<Location> encode(Entity unit) {
    List<Location> locations = new ArrayList<>();
    for (int at = 0; at < unit.locations(); at++) {
      if (unit.getOInternal(at) > 0) {
        locations.add(encode(unit, at));
      }
    }
    return locations;
  }

  private static Location encode(Entity unit, int at) {
    boolean rear = unit.hasRearArmor(at);
    Location.Builder location =
        Location.newBuilder()
            .setName(name(unit, at))
            .setFullArmor(Math.max(0, unit.getOArmor(at)))
            .setFullRearArmor(rear ? Math.max(0, unit.getOArmor(at, true)) : 0)
            .setFullStructure(unit.getOInternal(at));
    if (unit.getInternal(at) <= 0 || unit.isLocationBad(at)) {
      return location.build();
    }
    location
        .setArmor(Math.max(0, unit.getArmor(at)))
        .setRearArmor(rear ? Math.max(0, unit.getArmor(at, true)) : 0)
        .setStructure(unit.getInternal(at));
    if (unit instanceof Mech) {
      Feature.CRITICALS.run(() -> addSlots(unit, at, location));
    }
    return location.build();
  }

  private static void addSlots(Entity mek, int at, Location.Builder location) {
    location.setCaseLevel(mek.hasCASEII(at) ? 2 : mek.locationHasCase(at) ? 1 : 0);
    for (int index = 0; index < mek.getNumberOfCriticals(at); index++) {
      count(mek.getCritical(at, index), location);
    }
  }

  private static void count(CriticalSlot slot, Location.Builder location) {
    if (slot == null || !slot.isHittable()) {
      return;
    }
    location.setSlots(location.getSlots() + 1);
    if (slot.getType() != CriticalSlot.TYPE_SYSTEM) {
      Mounted mount = slot.getMount();
      if (mount != null
          && mount.getType() instanceof AmmoType
          && mount.getUsableShotsLeft() > 0
          && mount.getType().isExplosive(mount)) {
        location.setExplosiveSlots(location.getExplosiveSlots() + 1);
      }
    } else if (slot.getIndex() == Mech.SYSTEM_ENGINE) {
      location.setEngineSlots(location.getEngineSlots() + 1);
    } else if (slot.getIndex() == Mech.SYSTEM_GYRO) {
      location.setGyroSlots(location.getGyroSlots() + 1);
    }
  }
}
