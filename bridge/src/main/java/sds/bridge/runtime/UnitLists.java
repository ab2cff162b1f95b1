package sds.bridge.runtime;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import megamek.common.Entity;
import megamek.common.MULParser;
import megamek.common.options.GameOptions;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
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
    MULParser parser = new MULParser(new ByteArrayInputStream(withKnownNames(xml)), options);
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

  /** Names each unit that MegaMek would not find by its attribute "design", which SDS adds. */
  private static byte[] withKnownNames(String xml) throws Exception {
    Document list =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(xml)));
    NodeList elements = list.getElementsByTagName("*");
    for (int index = 0; index < elements.getLength(); index++) {
      Element unit = (Element) elements.item(index);
      String name = (unit.getAttribute("chassis") + " " + unit.getAttribute("model")).strip();
      if (unit.hasAttribute("design") && UnitCatalogue.load().getMech(name) == null) {
        unit.setAttribute("chassis", unit.getAttribute("design"));
        unit.setAttribute("model", "");
      }
    }
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    TransformerFactory.newDefaultInstance()
        .newTransformer()
        .transform(new DOMSource(list), new StreamResult(text));
    return text.toByteArray();
  }
}
