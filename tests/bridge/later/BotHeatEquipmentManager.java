package megamek.client.bot;

import megamek.common.Entity;
import megamek.common.Mounted;

/** Stands in for MegaMek's class of this name. It switches off all that can be. */
public final class BotHeatEquipmentManager {
  private final BotClient bot;

  public BotHeatEquipmentManager(BotClient bot) {
    this.bot = bot;
  }

  public void manageOwnedUnits() {
    for (Entity unit : bot.getEntitiesOwned()) {
      for (Mounted equipment : unit.getMisc()) {
        int off = equipment.setMode("Off");
        if (off >= 0) {
          bot.sendModeChange(unit.getId(), unit.getEquipmentNum(equipment), off);
        }
      }
    }
  }
}
