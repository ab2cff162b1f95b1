package sds.bridge.seam;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import megamek.client.Client;
import megamek.client.bot.princess.BehaviorSettings;
import megamek.client.bot.princess.Princess;
import megamek.common.Player;
import megamek.common.game.Game;
import megamek.common.planetaryConditions.Fog;
import megamek.common.planetaryConditions.Light;
import megamek.common.planetaryConditions.PlanetaryConditions;
import megamek.common.planetaryConditions.Weather;
import megamek.common.planetaryConditions.Wind;
import megamek.server.Server;
import megamek.server.totalWarfare.TWGameManager;

/** What hosting a game needs of MegaMek 0.50.07 and later. */
public final class ServerSeam {
  private ServerSeam() {}

  public static List<Player> players(Game game) {
    return new ArrayList<>(game.getPlayersList());
  }

  /** Tells the clients that a player has changed. The call for one player alone is not public. */
  public static void announce(TWGameManager manager, Player player) {
    manager.transmitAllPlayerUpdates();
  }

  /** Makes a game act on options that have been changed in place, such as the rules edition. */
  public static void applyOptions(Game game) {
    game.setOptions(game.getOptions());
  }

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
        conditions.setLight(level(Light.values(), value));
        break;
      case "weather":
        conditions.setWeather(level(Weather.values(), value));
        break;
      case "wind":
        conditions.setWind(level(Wind.values(), value));
        break;
      case "fog":
        conditions.setFog(level(Fog.values(), value));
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

  private static <T extends Enum<T>> T level(T[] levels, String name) {
    List<String> names = new ArrayList<>();
    for (T level : levels) {
      names.add(level.name().toLowerCase(Locale.ROOT).replaceAll("^fog_|_dawn$", ""));
    }
    if (!names.contains(name)) {
      throw new IllegalArgumentException("'" + name + "' is not one of " + names + ".");
    }
    return levels[names.indexOf(name)];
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
