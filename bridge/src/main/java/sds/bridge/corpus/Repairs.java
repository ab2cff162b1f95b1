package sds.bridge.corpus;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import megamek.common.CriticalSlot;
import megamek.common.Entity;
import sds.bridge.seam.CorpusSeam;

/** Recovers a Mek as it was built, since MegaMek reports its speed only as it stands. */
final class Repairs {
  private Repairs() {}

  /** A copy that is in no game, with everything that bears on its speed put right. */
  static Entity repairedCopy(Entity mek) {
    Entity copy = copy(mek);
    copy.heat = 0;
    copy.removeAllTransporters();
    copy.setConversionMode(0);
    for (int location = 0; location < copy.locations(); location++) {
      copy.setInternal(copy.getOInternal(location), location);
      copy.setLocationBlownOff(location, false);
      copy.setLocationBlownOffThisPhase(location, false);
      for (int index = 0; index < copy.getNumberOfCriticals(location); index++) {
        CriticalSlot slot = copy.getCritical(location, index);
        if (slot != null) {
          slot.setHit(false);
          slot.setDestroyed(false);
          slot.setMissing(false);
          slot.setBreached(false);
        }
      }
    }
    for (var mounted : copy.getEquipment()) {
      mounted.setHit(false);
      mounted.setDestroyed(false);
      mounted.setMissing(false);
      mounted.setBreached(false);
      CorpusSeam.mendShielding(mounted);
    }
    return copy;
  }

  private static Entity copy(Entity unit) {
    try {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(unit);
      }
      try (var in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
        Entity copy = (Entity) in.readObject();
        copy.restore();
        return copy;
      }
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("Cannot copy " + unit.getShortNameRaw(), e);
    }
  }
}
