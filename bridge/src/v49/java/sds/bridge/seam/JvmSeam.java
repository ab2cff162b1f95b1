package sds.bridge.seam;

/** What MegaMek 0.49's own entry point would do for the JVM. */
public final class JvmSeam {
  private JvmSeam() {}

  /** Limits what the network may have deserialised. Here each connection does so itself. */
  public static void prepare() {}
}
