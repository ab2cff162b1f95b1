package sds.bridge.encode;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import megamek.common.Coords;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.Targetable;
import megamek.common.Terrains;
import megamek.common.WeaponType;
import sds.bridge.seam.Later;
import sds.wire.v1.Location;
import sds.wire.v1.Shell;
import sds.wire.v1.Structure;

/** Encodes what changes too often to be part of the board: damaged buildings, and shells. */
final class Surroundings {
  private Surroundings() {}

  /** The hexes of buildings and bridges that are weaker than the board says, row by row. */
  static List<Structure> structures(Game game) {
    List<Structure> damaged = new ArrayList<>();
    for (var building : game.getBoard().getBuildingsVector()) {
      for (Coords place : Collections.list(building.getCoords())) {
        var hex = game.getBoard().getHex(place);
        int listed =
            Math.max(hex.terrainLevel(Terrains.BLDG_CF), hex.terrainLevel(Terrains.BRIDGE_CF));
        if (building.getCurrentCF(place) != listed) {
          damaged.add(
              Structure.newBuilder()
                  .setHex(Hexes.encode(place))
                  .setStrength(Math.max(0, building.getCurrentCF(place)))
                  .build());
        }
      }
    }
    damaged.sort(
        Comparator.comparing((Structure each) -> each.getHex().getY())
            .thenComparing(each -> each.getHex().getX()));
    return damaged;
  }

  /** A turret lasts as long as the building that it stands on. */
  static List<Location> turretLocations(Game game, Coords place) {
    var building = game.getBoard().getBuildingAt(place);
    if (building == null) {
      return List.of();
    }
    int strength = Math.max(0, building.getCurrentCF(place));
    int full = Math.max(strength, game.getBoard().getHex(place).terrainLevel(Terrains.BLDG_CF));
    return List.of(
        Location.newBuilder().setName("GUN").setStructure(strength).setFullStructure(full).build());
  }

  /** The shells that the player's own side has in the air, and that will land on the board. */
  static List<Shell> shells(View view) {
    Game game = view.game();
    List<Shell> shells = new ArrayList<>();
    for (var attack : Collections.list(game.getArtilleryAttacks())) {
      Entity gun = game.getEntityFromAllSources(attack.getEntityId());
      Targetable target = attack.getTarget(game);
      if (gun != null
          && target != null
          && !gun.getOwner().isEnemyOf(view.player())
          && !Later.isOnAnotherBoard(target)
          && game.getBoard().contains(target.getPosition())) {
        WeaponType type = (WeaponType) gun.getEquipment(attack.getWeaponId()).getType();
        shells.add(
            Shell.newBuilder()
                .setHex(Hexes.encode(target.getPosition()))
                .setRounds(Math.max(0, attack.getTurnsTilHit()))
                .setDamage(type.getRackSize())
                .build());
      }
    }
    return shells;
  }
}
