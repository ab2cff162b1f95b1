package sds.bridge.play;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import megamek.common.Game;
import megamek.common.Player;
import megamek.common.net.packets.Packet;
import sds.bridge.seam.ServerSeam;

/** Keeps what only the order of the server's packets tells about a lobby. */
final class LobbyWatch {
  /** The players of whom the server's next word is its own, because somebody has just left. */
  private final Set<Object> unasked = new HashSet<>();

  /** The players whom the server has called ready for having no units. */
  private final Set<Object> presumed = new HashSet<>();

  /** On joining and on loading, the options come before the phase, and the units after it. */
  private boolean unitsDue;

  /** Call it when a packet has been applied to the game. */
  void observe(Packet packet, Game game) {
    String command = packet.getCommand().name();
    if (command.equals("SENDING_GAME_SETTINGS") || command.equals("SENDING_ENTITIES")) {
      unitsDue = command.equals("SENDING_GAME_SETTINGS");
    } else if (command.equals("PLAYER_REMOVE") && game.getPhase().isLounge()) {
      ServerSeam.players(game).stream()
          .filter(player -> !player.isDone() || presumed.contains(player.getId()))
          .forEach(player -> unasked.add(player.getId()));
    } else if (command.equals("PLAYER_READY")) {
      Object player = packet.getObject(0);
      presumed.remove(player);
      if (unasked.remove(player) && Boolean.TRUE.equals(packet.getObject(1))) {
        presumed.add(player);
      }
    }
  }

  Map<String, Object> facts(Game game) {
    List<Integer> fielded =
        ServerSeam.players(game).stream()
            .filter(player -> game.getEntitiesOwnedBy(player) > 0)
            .map(Player::getId)
            .collect(Collectors.toList());
    return Map.of("fielded", fielded, "presumed", presumed, "units_due", unitsDue);
  }
}
