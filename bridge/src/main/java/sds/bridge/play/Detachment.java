package sds.bridge.play;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import megamek.common.Entity;
import megamek.common.Game;
import sds.bridge.encode.Armament;
import sds.bridge.feature.Feature;
import sds.wire.v1.Allegiance;
import sds.wire.v1.Unit;

/** Some of a seat's units, as an order names them, and what they have the means to do. */
final class Detachment {
  /** What a menu calls them. */
  final String name;

  /** What an order calls them. It is empty for the whole side. */
  final String address;

  final boolean moves;
  final boolean shells;
  final boolean carries;

  private Detachment(String name, String address, boolean moves, boolean shells, boolean carries) {
    this.name = name;
    this.address = address;
    this.moves = moves;
    this.shells = shells;
    this.carries = carries;
  }

  /** One unit by itself. */
  static Detachment of(Entity unit) {
    return new Detachment(
        unit.getShortName(),
        "#" + unit.getId(),
        !unit.isOffBoard() && !unit.isImmobile(),
        unit.getWeaponList().stream().anyMatch(Armament::isArtillery),
        Feature.CARRYING.or(false, () -> !unit.getLoadedUnits().isEmpty()));
  }

  /** Each of a seat's forces that is still in the game, and if there are several, the whole. */
  static List<Detachment> forces(List<Unit> roster, Game game) {
    Map<String, Detachment> forces = new LinkedHashMap<>();
    for (Unit entry : roster) {
      Entity unit = game.getEntity(entry.getId());
      String force = entry.getForce();
      if (unit != null && entry.getAllegiance() == Allegiance.ALLEGIANCE_OWN && !force.isEmpty()) {
        String address = '"' + force.replace("\"", "") + '"';
        forces.merge(force, of(unit).called(force, address), Detachment::with);
      }
    }
    if (forces.size() > 1) {
      forces.put("", forces.values().stream().reduce(Detachment::with).get().called("All", ""));
    }
    return List.copyOf(forces.values());
  }

  private Detachment called(String otherName, String otherAddress) {
    return new Detachment(otherName, otherAddress, moves, shells, carries);
  }

  private Detachment with(Detachment other) {
    return new Detachment(
        name, address, moves || other.moves, shells || other.shells, carries || other.carries);
  }
}
