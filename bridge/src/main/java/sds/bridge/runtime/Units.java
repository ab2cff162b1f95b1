package sds.bridge.runtime;

import java.util.List;
import megamek.common.Entity;
import megamek.common.MechFileParser;
import megamek.common.MechSummary;
import megamek.common.Player;
import megamek.common.loaders.EntityLoadingException;
import megamek.common.options.IOption;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;

/** Makes units from MegaMek's designs. */
@PartOf(Feature.OWN_FORCE)
public final class Units {
  private Units() {}

  /** Loads a design with its crew. An empty pilot's name keeps MegaMek's. */
  public static Entity load(
      String design, String pilot, int gunnery, int piloting, List<String> abilities)
      throws EntityLoadingException, InterruptedException {
    Feature.OWN_FORCE.require();
    MechSummary summary = UnitCatalogue.load().getMech(design);
    if (summary == null) {
      throw new IllegalArgumentException("This MegaMek has no unit '" + design + "'.");
    }
    Entity unit = new MechFileParser(summary.getSourceFile(), summary.getEntryName()).getEntity();
    if (!pilot.isEmpty()) {
      unit.getCrew().setName(pilot, 0);
    }
    for (int slot = 0; slot < unit.getCrew().getSlotCount(); slot++) {
      unit.getCrew().setGunnery(gunnery, slot);
      unit.getCrew().setPiloting(piloting, slot);
    }
    for (String ability : abilities) {
      IOption option = unit.getCrew().getOptions().getOption(ability);
      if (option == null) {
        throw new IllegalArgumentException("This MegaMek has no pilot ability '" + ability + "'.");
      }
      option.setValue(true);
    }
    return unit;
  }

  /** Marks units that are about to be added as a player's one force, or as none if it is empty. */
  public static void assign(List<Entity> units, Player owner, String force) {
    for (Entity unit : units) {
      unit.setOwner(owner);
      unit.setForceString(force.isEmpty() ? "" : force.replace('|', '/') + "|1");
    }
  }
}
