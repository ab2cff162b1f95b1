package sds.bridge.runtime;

import megamek.common.MechSummaryCache;

/** MegaMek's catalogue of unit designs, which it loads on a thread of its own. */
public final class UnitCatalogue {
  private static final long POLL_MILLIS = 25;

  private UnitCatalogue() {}

  /** Returns the catalogue once it is whole. Its own blocking getters can miss their wake-up. */
  public static MechSummaryCache load() throws InterruptedException {
    MechSummaryCache catalogue = MechSummaryCache.getInstance();
    while (!catalogue.isInitialized()) {
      Thread.sleep(POLL_MILLIS);
    }
    return catalogue;
  }

  /** Returns how many designs MegaMek could read. */
  public static int size() throws InterruptedException {
    return load().getAllMechs().length;
  }
}
