package sds.bridge.server;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.GameTurn;
import megamek.common.IEntityRemovalConditions;
import megamek.common.Player;
import megamek.common.force.Force;
import sds.bridge.play.SeatState;
import sds.bridge.seam.ServerSeam;

/** The server's view of a game, as plain values. */
public final class Snapshot {
  private Snapshot() {}

  static Map<String, Object> of(Game game) {
    List<Object> players = new ArrayList<>();
    ServerSeam.players(game).forEach(player -> players.add(SeatState.player(player)));
    Map<Integer, Object> units = new LinkedHashMap<>(); // the removed can hold a unit twice
    game.getEntitiesVector().forEach(unit -> units.put(unit.getId(), unit(game, unit, "")));
    game.getOutOfGameEntitiesVector()
        .forEach(unit -> units.putIfAbsent(unit.getId(), unit(game, unit, removal(unit))));
    return Map.of(
        "phase", game.getPhase().name(),
        "round", game.getRoundCount(),
        "waiting_for", waitingFor(game),
        "winning_team", game.getVictoryTeam(),
        "players", players,
        "units", units.values());
  }

  /** The players without whom the game cannot go on. */
  public static List<String> waitingFor(Game game) {
    GameTurn turn = game.getPhase().hasTurns() ? game.getTurn() : null;
    List<String> names = new ArrayList<>();
    for (Player player : ServerSeam.players(game)) {
      boolean awaited =
          turn == null
              ? !player.isDone() && !player.isGhost() && !player.isObserver()
              : turn.isValid(player.getId(), game);
      if (awaited) {
        names.add(player.getName());
      }
    }
    return names;
  }

  private static Map<String, Object> unit(Game game, Entity unit, String removal) {
    Player owner = game.getPlayer(unit.getOwnerId());
    Force force = game.getForces().getForce(unit.getForceId());
    Map<String, Object> facts = new LinkedHashMap<>();
    facts.put("id", unit.getId());
    facts.put("external_id", unit.getExternalIdAsString());
    facts.put("design", unit.getShortNameRaw());
    facts.put("owner", owner == null ? "" : owner.getName());
    facts.put("force", force == null ? "" : force.getName());
    facts.put(
        "position",
        unit.getPosition() == null
            ? List.of()
            : List.of(unit.getPosition().getX(), unit.getPosition().getY()));
    facts.put("facing", unit.getFacing());
    facts.put("armor", unit.getTotalArmor());
    facts.put("structure", unit.getTotalInternal());
    facts.put("removal", removal);
    return facts;
  }

  private static String removal(Entity unit) {
    switch (unit.getRemovalCondition()) {
      case IEntityRemovalConditions.REMOVE_IN_RETREAT:
        return "retreated";
      case IEntityRemovalConditions.REMOVE_EJECTED:
        return "ejected";
      case IEntityRemovalConditions.REMOVE_SALVAGEABLE:
      case IEntityRemovalConditions.REMOVE_DEVASTATED:
        return "destroyed";
      default:
        return "other";
    }
  }
}
