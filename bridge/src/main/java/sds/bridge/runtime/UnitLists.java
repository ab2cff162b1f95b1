package sds.bridge.runtime;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import megamek.common.Entity;
import megamek.common.MULParser;
import megamek.common.options.GameOptions;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;

/** Reads a .mul file with MegaMek's own parser, which keeps all that the file says of each unit. */
@PartOf(Feature.UNIT_LISTS)
public final class UnitLists {
  private UnitLists() {}

  /**
   * The units of a list.
   *
   * @param xml the file's text, without its XML declaration
   * @param expected how many units it lists; the parser leaves out any that it cannot find
   * @param options the game's, which say whether pilots' abilities and quirks are read
   */
  public static List<Entity> read(String xml, int expected, GameOptions options) throws Exception {
    Feature.UNIT_LISTS.require();
    UnitCatalogue.load();
    MULParser parser =
        new MULParser(new ByteArrayInputStream(xml.getBytes(StandardCharsets.UTF_8)), options);
    List<Entity> units = new ArrayList<>(parser.getEntities());
    if (units.size() < expected) {
      String why = parser.hasWarningMessage() ? parser.getWarningMessage() : "";
      throw new IllegalArgumentException(
          String.format(
              "MegaMek could read only %d of the list's %d units. %s",
              units.size(), expected, why.strip().replace('\n', ' ')));
    }
    return units;
  }
}
