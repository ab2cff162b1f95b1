package sds.bridge.bot;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import megamek.client.Client;
import megamek.common.Entity;
import megamek.common.MiscType;
import megamek.common.Mounted;
import megamek.common.Tank;
import megamek.common.actions.EntityAction;
import megamek.common.actions.RepairWeaponMalfunctionAction;
import megamek.common.actions.UnjamTurretAction;
import megamek.common.enums.GamePhase;
import sds.bridge.encode.Armament;
import sds.bridge.encode.Capabilities;
import sds.bridge.encode.Kinds;
import sds.bridge.encode.Modes;
import sds.bridge.encode.View;
import sds.bridge.feature.Feature;

/** The switches and chores that no order covers. */
final class Upkeep {
  /** Stealth armour makes ten heat a round and hides nothing at short range. */
  private static final int TOO_HOT_FOR_STEALTH = 9;

  private static final int TOO_CLOSE_FOR_STEALTH = 4;

  /** The number of the mode that tells the server to dump a bin. */
  private static final int DUMP = -1;

  private Upkeep() {}

  /** Sets each played unit's switches for the round to come. */
  static void setSwitches(Client client, View view, Capabilities capabilities) {
    Feature.SWITCHES.run(() -> setEachSwitch(client, view, capabilities));
  }

  /** Has the server dump every bin of these munitions, from the next round. */
  static void dump(Client client, Entity unit, List<String> munitions) {
    for (Mounted bin : unit.getAmmo()) {
      if (munitions.contains(bin.getType().getInternalName()) && bin.getUsableShotsLeft() > 0) {
        client.sendModeChange(unit.getId(), unit.getEquipmentNum(bin), DUMP);
      }
    }
  }

  /** Asks the server to put equipment in a mode, unless it is in it or the mode is none. */
  static void setMode(Client client, Entity unit, Mounted equipment, int mode) {
    if (mode != Modes.NONE && mode != Modes.current(equipment)) {
      Feature.WEAPON_MODES.run(
          () -> client.sendModeChange(unit.getId(), unit.getEquipmentNum(equipment), mode));
    }
  }

  /** Brings each hidden unit out as a phase begins, unless the service has it lurk. */
  static void reveal(
      Client client, View view, Capabilities capabilities, List<Integer> lurking, GamePhase phase) {
    for (Entity unit : played(view, capabilities)) {
      if (unit.isHidden() && !lurking.contains(unit.getId())) {
        client.sendActivateHidden(unit.getId(), phase);
      }
    }
  }

  private static List<Entity> played(View view, Capabilities capabilities) {
    return view.units().stream()
        .filter(unit -> unit.getOwnerId() == view.player().getId())
        .filter(unit -> capabilities.plays(unit) && view.isOnBoard(unit))
        .collect(Collectors.toList());
  }

  private static void setEachSwitch(Client client, View view, Capabilities capabilities) {
    for (Entity unit : played(view, capabilities)) {
      for (Mounted equipment : unit.getMisc()) {
        if (equipment.getType().hasFlag(MiscType.F_STEALTH)) {
          set(client, unit, equipment, wantsStealth(view, unit) ? "On" : "Off");
        }
      }
      for (Mounted weapon : unit.getWeaponList()) {
        if (Armament.isAntiMissile(weapon)) {
          set(client, unit, weapon, "On");
        }
      }
    }
  }

  /** What a vehicle with nothing to shoot can do about a jam. */
  static Optional<EntityAction> clearJam(Entity unit) {
    if (!Kinds.isTank(unit) || ((Tank) unit).getStunnedTurns() > 0 || !unit.getCrew().isActive()) {
      return Optional.empty();
    }
    Tank tank = (Tank) unit;
    if (!tank.getJammedWeapons().isEmpty()) {
      int weapon = tank.getEquipmentNum(tank.getJammedWeapons().get(0));
      return Optional.of(new RepairWeaponMalfunctionAction(tank.getId(), weapon));
    }
    return tank.canClearTurret()
        ? Optional.of(new UnjamTurretAction(tank.getId()))
        : Optional.empty();
  }

  private static boolean wantsStealth(View view, Entity unit) {
    return unit.heat < TOO_HOT_FOR_STEALTH
        && view.enemies().stream()
            .allMatch(
                enemy -> enemy.getPosition().distance(unit.getPosition()) > TOO_CLOSE_FOR_STEALTH);
  }

  /** Has the last word, when Princess has just asked for another mode. */
  private static void set(Client client, Entity unit, Mounted equipment, String name) {
    int mode = Modes.named(equipment, name);
    if (mode != Modes.NONE && mode != Modes.coming(equipment)) {
      Modes.set(equipment, mode);
      client.sendModeChange(unit.getId(), unit.getEquipmentNum(equipment), mode);
    }
  }
}
