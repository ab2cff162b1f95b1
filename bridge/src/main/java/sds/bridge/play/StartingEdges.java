package sds.bridge.play;

import java.util.List;

/** The names of MegaMek's starting positions. */
public final class StartingEdges {
  /** In MegaMek's order. */
  private static final List<String> NAMES =
      List.of("ANY", "NW", "N", "NE", "E", "SE", "S", "SW", "W", "EDGE", "CENTER");

  private StartingEdges() {}

  static String name(int position) {
    return position >= 0 && position < NAMES.size() ? NAMES.get(position) : "OTHER";
  }

  /** MegaMek's number for a starting position. */
  public static int number(String edge) {
    if (!NAMES.contains(edge)) {
      throw new IllegalArgumentException("'" + edge + "' is not one of the edges " + NAMES + ".");
    }
    return NAMES.indexOf(edge);
  }
}
