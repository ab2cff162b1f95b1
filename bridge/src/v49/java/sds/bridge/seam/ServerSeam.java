package sds.bridge.seam;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import megamek.client.Client;
import megamek.client.bot.princess.BehaviorSettings;
import megamek.client.bot.princess.Princess;
import megamek.common.Game;
import megamek.common.PlanetaryConditions;
import megamek.common.Player;
import megamek.server.GameManager;
import megamek.server.Server;

/** What hosting a game needs of MegaMek 0.49.13. */
public final class ServerSeam {
  // The levels of each condition, in MegaMek's order.
  private static final List<String> LIGHT =
      List.of("day", "dusk", "full_moon", "moonless", "pitch_black");
  private static final List<String> WEATHER =
      List.of(
          "clear",
          "light_rain",
          "mod_rain",
          "heavy_rain",
          "gusting_rain",
          "downpour",
          "light_snow",
          "mod_snow",
          "snow_flurries",
          "heavy_snow",
          "sleet",
          "ice_storm");
  private static final List<String> WIND =
      List.of("calm", "light_gale", "mod_gale", "strong_gale", "storm");
  private static final List<String> FOG = List.of("none", "light", "heavy");

  private ServerSeam() {}

  public static List<Player> players(Game game) {
    return new ArrayList<>(game.getPlayersVector());
  }

  /** Tells the clients that a player has changed. */
  public static void announce(GameManager manager, Player player) {
    manager.transmitPlayerUpdate(player);
  }

  /** Makes a game act on options that have been changed in place. Here it needs no telling. */
  public static void applyOptions(Game game) {}

  public static Client plainClient(String name, String host, int port) {
    return new Client(name, host, port);
  }

  public static Princess princess(String name, String host, int port, BehaviorSettings behaviour) {
    return Princess.createPrincess(name, host, port, behaviour);
  }

  /** The lock that the server holds while it acts on a packet. */
  public static Object packetLock(Server server) {
    return field(server, "serverLock");
  }

  public static void wakePacketQueue(Server server) {
    Queue<?> queue = (Queue<?>) field(server, "packetQueue");
    synchronized (queue) {
      if (!queue.isEmpty()) {
        queue.notifyAll();
      }
    }
  }

  public static void setCondition(PlanetaryConditions conditions, String name, String value) {
    switch (name) {
      case "light":
        conditions.setLight(level(LIGHT, value));
        break;
      case "weather":
        conditions.setWeather(level(WEATHER, value));
        break;
      case "wind":
        conditions.setWindStrength(level(WIND, value));
        break;
      case "fog":
        conditions.setFog(level(FOG, value));
        break;
      case "temperature":
        conditions.setTemperature(Integer.parseInt(value));
        break;
      case "gravity":
        conditions.setGravity(Float.parseFloat(value));
        break;
      default:
        throw new IllegalArgumentException("There is no planetary condition '" + name + "'.");
    }
  }

  private static int level(List<String> levels, String name) {
    if (!levels.contains(name)) {
      throw new IllegalArgumentException("'" + name + "' is not one of " + levels + ".");
    }
    return levels.indexOf(name);
  }

  private static Object field(Server server, String name) {
    try {
      Field field = Server.class.getDeclaredField(name);
      field.setAccessible(true);
      return field.get(server);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("MegaMek's server has no " + name + ".", e);
    }
  }
}
