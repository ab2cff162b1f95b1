package sds.bridge.runtime;

import megamek.common.MechSummaryCache;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;

/** MegaMek's catalogue of unit designs, which it loads on a thread of its own. */
public final class UnitCatalogue {
  private static final long POLL_MILLIS = 25;

  private static boolean settled;

  private UnitCatalogue() {}

  /** Returns the catalogue once it is whole. Its own blocking getters can miss their wake-up. */
  @PartOf(Feature.CORE)
  public static synchronized MechSummaryCache load() throws InterruptedException {
    MechSummaryCache catalogue = MechSummaryCache.getInstance();
    while (!catalogue.isInitialized()) {
      Thread.sleep(POLL_MILLIS);
    }
    if (!settled) {
      Feature.CORPUS.run(() -> DesignFiles.settleNames(catalogue));
      settled = true;
    }
    return catalogue;
  }

  /** Returns how many designs MegaMek could read. */
  @PartOf(Feature.OWN_FORCE)
  public static int size() throws InterruptedException {
    Feature.OWN_FORCE.require();
    return load().getAllMechs().length;
  }
}
