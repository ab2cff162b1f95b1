package sds.bridge.seam;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import megamek.common.Player;
import megamek.common.game.Game;
import megamek.common.planetaryConditions.Fog;
import megamek.common.planetaryConditions.Light;
import megamek.common.planetaryConditions.PlanetaryConditions;
import megamek.common.planetaryConditions.Weather;
import megamek.common.planetaryConditions.Wind;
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

  /** Sets light, weather, wind or fog to the level that is chosen from its levels' names. */
  public static void setLevel(
      PlanetaryConditions conditions, String name, ToIntFunction<List<String>> choice) {
    switch (name) {
      case "light":
        conditions.setLight(level(Light.values(), choice));
        break;
      case "weather":
        conditions.setWeather(level(Weather.values(), choice));
        break;
      case "wind":
        conditions.setWind(level(Wind.values(), choice));
        break;
      case "fog":
        conditions.setFog(level(Fog.values(), choice));
        break;
      default:
        throw new IllegalArgumentException("There is no planetary condition '" + name + "'.");
    }
  }

  private static <T extends Enum<T>> T level(T[] levels, ToIntFunction<List<String>> choice) {
    List<String> names = new ArrayList<>();
    for (T level : levels) {
      names.add(level.name().toLowerCase(Locale.ROOT).replaceAll("^fog_|_dawn$", ""));
    }
    return levels[choice.applyAsInt(names)];
  }
}
