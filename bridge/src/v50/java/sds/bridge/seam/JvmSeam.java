package sds.bridge.seam;

import java.io.ObjectInputFilter;
import megamek.common.net.marshalling.SanityInputFilter;

/** What the entry point of MegaMek 0.50.07 and later would do for the JVM. */
public final class JvmSeam {
  private JvmSeam() {}

  /** Limits what the network may have deserialised. This is never optional. */
  public static void prepare() {
    ObjectInputFilter.Config.setSerialFilter(new SanityInputFilter());
  }
}
