package sds.bridge.bot;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import megamek.common.Entity;
import megamek.common.Infantry;
import megamek.common.LandAirMech;
import megamek.common.LargeSupportTank;
import megamek.common.Mech;
import megamek.common.MechFileParser;
import megamek.common.MechSummary;
import megamek.common.MiscType;
import megamek.common.QuadVee;
import megamek.common.Tank;
import megamek.common.WeaponType;
import megamek.common.loaders.EntityLoadingException;
import sds.bridge.encode.Kinds;
import sds.bridge.runtime.UnitCatalogue;

/** Says what changes how each of MegaMek's designs moves or attacks. */
public final class DesignClasses {
  private final List<String> features = new ArrayList<>();

  private DesignClasses() {}

  /** A line for each design that is not aerospace: its name, kind, motive system and features. */
  public static String list() throws InterruptedException, EntityLoadingException {
    StringBuilder lines = new StringBuilder();
    for (MechSummary design : UnitCatalogue.load().getAllMechs()) {
      Entity unit = new MechFileParser(design.getSourceFile(), design.getEntryName()).getEntity();
      if (!unit.isAero()) {
        String motive = unit.getMovementMode().name().toLowerCase(Locale.ROOT).replace("inf_", "");
        List<String> cells = new ArrayList<>(List.of(design.getName(), Kinds.of(unit), motive));
        cells.addAll(new DesignClasses().featuresOf(unit));
        lines.append(String.join("\t", cells)).append('\n');
      }
    }
    return lines.toString();
  }

  private List<String> featuresOf(Entity unit) {
    add("jump", unit.getJumpMP() > 0);
    add("jump booster", unit.getJumpType() == Mech.JUMP_BOOSTER);
    add("UMU", unit.hasUMU());
    add("0 MP", unit.getWalkMP() == 0);
    add("boosted", unit.hasWorkingMisc(MiscType.F_MASC));
    add("superheavy", unit.isSuperHeavy());
    add("support", unit.isSupportVehicle());
    add("large", unit instanceof LargeSupportTank);
    add("amphibious", unit.hasWorkingMisc(MiscType.F_FULLY_AMPHIBIOUS));
    add("half amphibious", unit.hasWorkingMisc(MiscType.F_LIMITED_AMPHIBIOUS));
    add("flotation hull", unit.hasWorkingMisc(MiscType.F_FLOTATION_HULL));
    add("dune buggy", unit.hasWorkingMisc(MiscType.F_DUNE_BUGGY));
    add("trailer", unit.isTrailer());
    add("two turrets", unit instanceof Tank && !((Tank) unit).hasNoDualTurret());
    add("troop carrier", unit.getTroopCarryingSpace() > 0);
    add("unarmed", unit.getWeaponList().isEmpty());
    add(
        "artillery",
        unit.getWeaponList().stream().anyMatch(w -> w.getType().hasFlag(WeaponType.F_ARTILLERY)));
    if (unit instanceof Mech) {
      add("industrial", ((Mech) unit).isIndustrial());
      add("tracks", ((Mech) unit).hasTracks() && !(unit instanceof QuadVee));
    }
    if (unit instanceof QuadVee) {
      boolean wheels = ((QuadVee) unit).getMotiveType() == QuadVee.MOTIVE_WHEEL;
      features.add(wheels ? "wheeled QuadVee" : "tracked QuadVee");
    } else if (unit instanceof LandAirMech) {
      boolean bimodal = ((LandAirMech) unit).getLAMType() == LandAirMech.LAM_BIMODAL;
      features.add(bimodal ? "bimodal LAM" : "LAM");
    } else if (unit instanceof Infantry) {
      add("field guns", ((Infantry) unit).hasFieldWeapon());
      add("mountain", unit.getMaxElevationChange() > 1);
    }
    return features;
  }

  private void add(String feature, boolean holds) {
    if (holds) {
      features.add(feature);
    }
  }
}
