package sds.bridge.encode;

import megamek.common.Coords;
import sds.wire.v1.Hex;

/** Converts between MegaMek's hexes and the wire's. */
public final class Hexes {
  private Hexes() {}

  public static Hex encode(Coords coords) {
    return Hex.newBuilder().setX(coords.getX()).setY(coords.getY()).build();
  }

  public static Coords decode(Hex hex) {
    return new Coords(hex.getX(), hex.getY());
  }
}
