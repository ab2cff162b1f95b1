package sds.bridge.corpus;

import megamek.client.ratgenerator.MissionRole;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;
import sds.bridge.server.ClassSwap;

/**
 * Stands in for {@link Math} in MegaMek's force generator, and answers alike on every processor.
 *
 * <p>The generator turns a rating into a weight of 2^(rating / 2) and back, rounding down. Java
 * lets a power's last bit vary: on x86 a rating of 5 comes back as 5, and by the routine that other
 * processors use it comes back as 4, which changes most of the lances drawn.
 */
@PartOf(Feature.CORPUS)
public final class PortableMath {
  private static boolean installed;

  private PortableMath() {}

  /** The first call must come before the force generator loads a year. */
  static synchronized void install() {
    if (!installed) {
      ClassSwap.define(MissionRole.class, "AvailabilityRating", Math.class, PortableMath.class);
      installed = true;
    }
  }

  /** A whole rating gets the nearest double to its true weight, as it does on x86. */
  public static double pow(double base, double exponent) {
    double whole = Math.floor(exponent);
    double fraction = exponent - whole;
    double ofFraction = fraction == 0.5 ? StrictMath.sqrt(base) : StrictMath.pow(base, fraction);
    return StrictMath.pow(base, whole) * ofFraction;
  }

  public static double log(double number) {
    return StrictMath.log(number);
  }
}
