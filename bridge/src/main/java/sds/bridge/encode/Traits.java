package sds.bridge.encode;

import java.util.ArrayList;
import java.util.List;
import megamek.common.BattleArmor;
import megamek.common.Engine;
import megamek.common.Entity;
import megamek.common.Infantry;
import megamek.common.LargeSupportTank;
import megamek.common.Mech;
import megamek.common.MiscType;
import megamek.common.SupportTank;
import sds.bridge.feature.Feature;
import sds.bridge.seam.BotSeam;

/** Names a unit's states and its working equipment. */
final class Traits {
  private final List<String> names = new ArrayList<>();

  private Traits() {}

  static List<String> of(Entity unit, boolean failsPiloting) {
    Traits traits = new Traits();
    Feature.STATES.run(() -> traits.addState(unit));
    traits.addChoices(unit);
    traits.addMarks(unit);
    traits.addBuild(unit);
    Feature.EQUIPMENT.run(() -> traits.addEquipment(unit));
    if (unit instanceof Mech) {
      traits.addMek((Mech) unit, failsPiloting);
    }
    traits.add("turret", Kinds.isTank(unit) && canTwist(unit));
    return traits.names;
  }

  /** What the service may ask of one of its own units, and which turns are left to Princess. */
  static List<String> ofCommand(Entity unit, Capabilities capabilities) {
    Traits traits = new Traits();
    traits.add("princess_moves", !capabilities.moves(unit) || Feature.MOVEMENT.isLost());
    traits.add("princess_fires", !capabilities.plays(unit) || Feature.FIRING.isLost());
    traits.add("may_aim", !Feature.AIMED_SHOTS.isLost());
    traits.add("may_dump", !Feature.DUMPING.isLost() && !Feature.INTERNALS.isLost());
    traits.add(
        "may_enter", capabilities.moves(unit) && !Kinds.isTroops(unit) && !Feature.ROADS.isLost());
    traits.add("may_shake", Kinds.isTank(unit) && !Feature.SHAKING_OFF.isLost());
    traits.add(
        "may_ram",
        Kinds.isPlayed(unit) && Feature.RAMMING.or(false, () -> unit.canCharge() || unit.canDFA()));
    return traits.names;
  }

  static boolean hasQuirk(Entity unit, String quirk) {
    return Feature.QUIRKS.or(false, () -> unit.hasQuirk(quirk));
  }

  static boolean isSpotting(Entity unit) {
    return Feature.SPOTTING.or(false, () -> unit.isSpotting());
  }

  private static boolean hasLostCrew(Entity unit) {
    return unit.getCrew() != null && (unit.getCrew().isDead() || unit.getCrew().isEjected());
  }

  private static boolean canTwist(Entity unit) {
    return Feature.TWISTING.or(false, () -> unit.canChangeSecondaryFacing());
  }

  private void addState(Entity unit) {
    add("immobile", unit.isImmobile());
    add("shut_down", unit.isShutDown());
    add("crippled", unit.isCrippled());
    add("stuck", unit.isStuck());
    add("hull_down", unit.isHullDown());
  }

  private void addChoices(Entity unit) {
    add("spotting", isSpotting(unit));
    add("may_flee", Feature.LEAVING.or(false, () -> BotSeam.canFlee(unit)));
    add("may_eject", Feature.LEAVING.or(false, () -> unit.isEjectionPossible()));
    add("may_unjam", Feature.JAMS.or(false, () -> unit.canUnjamRAC()));
  }

  private void addBuild(Entity unit) {
    add("amphibious", Kinds.isAmphibious(unit));
    Feature.EQUIPMENT.run(
        () -> {
          add("superheavy", unit.isSuperHeavy());
          add("support", unit instanceof SupportTank);
          add("large", unit instanceof LargeSupportTank || !unit.getAllTowedUnits().isEmpty());
          add("dune_buggy", unit.hasWorkingMisc(MiscType.F_DUNE_BUGGY));
          add("mountaineer", Kinds.isTroops(unit) && unit.getMaxElevationChange() > 2);
        });
  }

  private void addMarks(Entity unit) {
    add("hidden", unit.isHidden());
    add("off_board", unit.isOffBoard());
    add("abandoned", Feature.CREWS.or(false, () -> hasLostCrew(unit)));

    Feature.SEARCHLIGHTS.run(
        () -> {
          add("searchlight", unit.hasSearchlight());
          add("searchlight_on", unit.isUsingSearchlight());
          add("lit", unit.isIlluminated());
        });
    Feature.DESIGNATORS.run(
        () -> {
          add("narced", unit.hasNarcPodsAttached() || unit.hasINarcPodsAttached());
          add("tagged", unit.getTaggedBy() != Entity.NONE);
        });
    Feature.INFANTRY.run(
        () -> {
          add("swarmed", unit.getSwarmAttackerId() != Entity.NONE);
          add("anti_mek", unit instanceof Infantry && ((Infantry) unit).canMakeAntiMekAttacks());
          add("fire_proof", unit instanceof BattleArmor && ((BattleArmor) unit).isFireResistant());
        });
  }

  private void addEquipment(Entity unit) {
    add("masc", unit.hasWorkingMisc(MiscType.F_MASC));
    add("stealth", unit.isStealthActive());
    add("ecm", unit.hasActiveECM());
    add("ams", !unit.getActiveAMS().isEmpty());
    add("c3", unit.hasC3() || unit.hasC3i() || unit.hasActiveNovaCEWS());
  }

  private void addMek(Mech mek, boolean failsPiloting) {
    add("tsm", Feature.EQUIPMENT.or(false, () -> mek.hasWorkingMisc(MiscType.F_TSM)));
    add(
        "drowns",
        Feature.EQUIPMENT.or(
            false,
            () ->
                mek.isIndustrial()
                    && (!mek.hasEnvironmentalSealing()
                        || mek.getEngine().getEngineType() == Engine.COMBUSTION_ENGINE)));
    // The quirk that lets a biped twist two hexsides lets a quad twist one.
    boolean quad = Kinds.mode(mek).equals("quad");
    boolean supple = hasQuirk(mek, "ext_twist");
    add("no_twist", hasQuirk(mek, "no_twist") || (quad && !supple));
    add("extended_twist", supple && !quad);
    Feature.LEG_DAMAGE.run(() -> addLameness(mek, failsPiloting));
  }

  private void addLameness(Mech mek, boolean failsPiloting) {
    add("run_roll", BotSeam.rollsToRun(mek));
    add("jump_roll", BotSeam.rollsToLand(mek));
    add("cannot_kick", mek.hasHipCrit() || mek.countBadLegs() > 0);
    add(
        "may_sidestep",
        Kinds.mode(mek).equals("quad")
            || (Kinds.mode(mek).equals("tripod") && mek.countBadLegs() == 0));
    boolean armless = mek.isLocationBad(Mech.LOC_LARM) && mek.isLocationBad(Mech.LOC_RARM);
    add(
        "cannot_stand",
        mek.isProne()
            && (failsPiloting
                || mek.isGyroDestroyed()
                || mek.getWalkMP() <= 0
                || (armless && mek.countBadLegs() > 0)));
  }

  private void add(String name, boolean holds) {
    if (holds) {
      names.add(name);
    }
  }
}
