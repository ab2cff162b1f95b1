package sds.bridge.encode;

import java.util.ArrayList;
import java.util.List;
import megamek.common.Entity;
import megamek.common.Mech;
import megamek.common.MiscType;
import megamek.common.Tank;
import sds.bridge.seam.BotSeam;

/** Names a unit's states and its working equipment. */
final class Traits {
  private final List<String> names = new ArrayList<>();

  private Traits() {}

  static List<String> of(Entity unit, boolean failsPiloting) {
    Traits traits = new Traits();
    traits.addState(unit);
    traits.addEquipment(unit);
    if (unit instanceof Mech) {
      traits.addMek((Mech) unit, failsPiloting);
    }
    traits.add("turret", unit instanceof Tank && unit.canChangeSecondaryFacing());
    return traits.names;
  }

  private void addState(Entity unit) {
    add("immobile", unit.isImmobile());
    add("shut_down", unit.isShutDown());
    add("crippled", unit.isCrippled());
    add("stuck", unit.isStuck());
    add("hull_down", unit.isHullDown());
    add("spotting", unit.isSpotting());
    add("may_flee", BotSeam.canFlee(unit));
    add("may_eject", unit.isEjectionPossible());
    add("may_unjam", unit.canUnjamRAC());
  }

  private void addEquipment(Entity unit) {
    add("masc", unit.hasWorkingMisc(MiscType.F_MASC));
    add("stealth", unit.isStealthActive());
    add("ecm", unit.hasActiveECM());
    add("ams", !unit.getActiveAMS().isEmpty());
    add("c3", unit.hasC3() || unit.hasC3i() || unit.hasActiveNovaCEWS());
  }

  private void addMek(Mech mek, boolean failsPiloting) {
    add("tsm", mek.hasWorkingMisc(MiscType.F_TSM));
    // The quirk that lets a biped twist two hexsides lets a quad twist one.
    boolean quad = Kinds.mode(mek).equals("quad");
    boolean supple = mek.hasQuirk("ext_twist");
    add("no_twist", mek.hasQuirk("no_twist") || (quad && !supple));
    add("extended_twist", supple && !quad);
    add("run_roll", BotSeam.rollsToRun(mek));
    add("jump_roll", BotSeam.rollsToLand(mek));
    add("cannot_kick", mek.hasHipCrit() || mek.countBadLegs() > 0);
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
