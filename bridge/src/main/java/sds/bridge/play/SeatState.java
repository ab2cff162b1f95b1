package sds.bridge.play;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.Player;
import megamek.common.options.IOption;
import megamek.common.options.IOptionGroup;
import sds.bridge.feature.Feature;
import sds.bridge.seam.BotSeam;
import sds.bridge.seam.ServerSeam;

/** A client's view of a game, as plain values. */
public final class SeatState {
  private SeatState() {}

  static Map<String, Object> of(Game game, Player me) {
    if (me == null || game.getPhase().isUnknown()) {
      return null;
    }
    List<Object> players = new ArrayList<>();
    ServerSeam.players(game).forEach(player -> players.add(player(player)));
    return Map.of(
        "moment", moment(game),
        "me", me.getId(),
        "players", players,
        "units", game.getEntitiesOwnedBy(me),
        "options", Feature.OPTION_NOTICES.or(Map.of(), () -> switchedOn(game)),
        "conditions", Feature.OPTION_NOTICES.or(List.of(), () -> BotSeam.conditions(game)),
        "landmark", Feature.SAVED_ORDERS.or("", () -> landmark(game, me)));
  }

  /** A player's seat and state. */
  public static Map<String, Object> player(Player player) {
    return Map.of(
        "name", player.getName(),
        "id", player.getId(),
        "team", player.getTeam(),
        "edge", Feature.SEAT_CHOICE.or("OTHER", () -> StartingEdges.name(player.getStartingPos())),
        "ready", player.isDone(),
        "bot", Feature.REPLACING.or(false, () -> player.isBot()),
        "connected", Feature.REPLACING.or(true, () -> !player.isGhost()),
        "observer", player.isObserver());
  }

  /** The round, the phase's name and the turn's index. */
  private static List<Object> moment(Game game) {
    return List.of(game.getRoundCount(), game.getPhase().name(), game.getTurnIndex());
  }

  /** The options that the host has switched on, by group and key, with their names for people. */
  private static Map<String, String> switchedOn(Game game) {
    Map<String, String> options = new TreeMap<>();
    for (IOptionGroup group : Collections.list(game.getOptions().getGroups())) {
      for (IOption option : Collections.list(group.getOptions())) {
        if (Boolean.TRUE.equals(option.getValue()) && Boolean.FALSE.equals(option.getDefault())) {
          options.put(group.getName() + "/" + option.getName(), option.getDisplayableName());
        }
      }
    }
    return options;
  }

  /** Names the memories of a save that has no {@link Bookmark}, by the map and a unit. */
  private static String landmark(Game game, Player me) {
    Hasher digest = Hashing.sha256().newHasher().putUnencodedChars(me.getName());
    Stream.concat(game.getEntitiesVector().stream(), game.getOutOfGameEntitiesVector().stream())
        .filter(unit -> unit.getOwnerId() == me.getId())
        .min(Comparator.comparingInt(Entity::getId))
        .ifPresent(
            unit -> digest.putInt(unit.getId()).putUnencodedChars(unit.getExternalIdAsString()));
    for (int y = 0; !game.getPhase().isLounge() && y < game.getBoard().getHeight(); y++) {
      for (int x = 0; x < game.getBoard().getWidth(); x++) {
        digest.putInt(game.getBoard().getHex(x, y).getLevel());
      }
    }
    return digest.hash().toString().substring(0, 24);
  }
}
