package sds.bridge.bot;

import java.util.Optional;
import megamek.client.Client;
import megamek.common.Entity;
import megamek.common.MiscType;
import megamek.common.Mounted;
import megamek.common.Tank;
import megamek.common.WeaponType;
import megamek.common.actions.EntityAction;
import megamek.common.actions.RepairWeaponMalfunctionAction;
import megamek.common.actions.UnjamTurretAction;
import megamek.common.enums.GamePhase;
import sds.bridge.encode.Kinds;
import sds.bridge.encode.Loading;
import sds.bridge.encode.View;

/** The switches and chores that no order covers. */
final class Upkeep {
  /** Stealth armour makes ten heat a round and hides nothing at short range. */
  private static final int TOO_HOT_FOR_STEALTH = 9;

  private static final int TOO_CLOSE_FOR_STEALTH = 4;

  private Upkeep() {}

  /** Sets each played unit's switches for the round to come. */
  static void setSwitches(Client client, View view) {
    for (Entity unit : view.units()) {
      if (unit.getOwnerId() != view.player().getId()
          || !Kinds.isPlayed(unit)
          || !view.isOnBoard(unit)) {
        continue;
      }
      if (unit.isHidden()) {
        // A hidden unit cannot move, and the service lays no ambushes.
        client.sendActivateHidden(unit.getId(), GamePhase.MOVEMENT);
      }
      for (Mounted equipment : unit.getMisc()) {
        if (equipment.getType().hasFlag(MiscType.F_STEALTH)) {
          set(client, unit, equipment, wantsStealth(view, unit) ? "On" : "Off");
        }
      }
      for (Mounted weapon : unit.getWeaponList()) {
        if (weapon.getType().hasFlag(WeaponType.F_AMS)) {
          set(client, unit, weapon, "On");
        }
      }
    }
  }

  /** What a vehicle with nothing to shoot can do about a jam. */
  static Optional<EntityAction> clearJam(Entity unit) {
    if (!(unit instanceof Tank)
        || ((Tank) unit).getStunnedTurns() > 0
        || !unit.getCrew().isActive()) {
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

  private static void set(Client client, Entity unit, Mounted equipment, String name) {
    int mode = Loading.modeNamed(equipment, name);
    if (mode >= 0 && !equipment.curMode().equals(name)) {
      client.sendModeChange(unit.getId(), unit.getEquipmentNum(equipment), mode);
    }
  }
}
