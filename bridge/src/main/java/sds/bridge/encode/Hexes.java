package sds.bridge.encode;

import java.util.Comparator;
import java.util.Locale;
import megamek.common.Coords;
import megamek.common.Game;
import sds.wire.v1.Hex;

/** Converts between MegaMek's hexes and the wire's. */
public final class Hexes {
  public static final Comparator<Coords> IN_ORDER =
      Comparator.comparingInt(Coords::getX).thenComparingInt(Coords::getY);

  private static final int LAST_OF_TWO_DIGITS = 99;

  private Hexes() {}

  /** A hex's number, as a player writes it. */
  public static String number(Coords hex) {
    int column = hex.getX() + 1;
    int row = hex.getY() + 1;
    String digits = Math.max(column, row) > LAST_OF_TWO_DIGITS ? "%03d%03d" : "%02d%02d";
    return String.format(Locale.ROOT, digits, column, row);
  }

  /** The initials of the edges that a hex lies on. A unit that flees from it takes the first. */
  public static String edges(Game game, Coords hex) {
    return (hex.getY() == 0 ? "N" : "")
        + (hex.getY() == game.getBoard().getHeight() - 1 ? "S" : "")
        + (hex.getX() == 0 ? "W" : "")
        + (hex.getX() == game.getBoard().getWidth() - 1 ? "E" : "");
  }

  public static Hex encode(Coords coords) {
    return Hex.newBuilder().setX(coords.getX()).setY(coords.getY()).build();
  }

  public static Coords decode(Hex hex) {
    return new Coords(hex.getX(), hex.getY());
  }
}
