package sds.bridge.play;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import megamek.client.Client;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.Player;
import megamek.common.force.Force;

/**
 * Keeps a lance whole when the host gives it to the bot by Change Owner. The server takes a unit
 * out of its force when it goes to an enemy, so the bot founds a force of the same name.
 */
final class Handover {
  /** The force that each of the other players' units was last seen in. */
  private final Map<Integer, String> formerForces = new HashMap<>();

  /** Call it whenever the lobby may have changed. */
  void observe(Client client) {
    Game game = client.getGame();
    Player me = client.getLocalPlayer();
    Map<String, List<Entity>> given = new TreeMap<>();
    Map<String, Force> ours = new HashMap<>();
    Map<Integer, String> before = new HashMap<>(formerForces);
    formerForces.clear();
    for (Entity unit : game.getEntitiesVector()) {
      Force force = game.getForces().getForce(unit);
      boolean mine = unit.getOwnerId() == me.getId();
      if (force != null && mine) {
        ours.put(force.getName(), force);
      } else if (force != null) {
        formerForces.put(unit.getId(), force.getName());
      } else if (mine && before.containsKey(unit.getId())) {
        given.computeIfAbsent(before.get(unit.getId()), name -> new ArrayList<>()).add(unit);
      }
    }
    given.forEach(
        (name, units) -> {
          if (ours.containsKey(name)) {
            client.sendAddEntitiesToForce(units, ours.get(name).getId());
          } else {
            client.sendAddForce(Force.createToplevelForce(name, me), units);
          }
        });
  }
}
