package sds.bridge.seam;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import megamek.common.Game;
import megamek.common.PlanetaryConditions;
import megamek.common.Player;
import megamek.server.GameManager;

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

  /** Sets light, weather, wind or fog to the level that is chosen from its levels' names. */
  public static void setLevel(
      PlanetaryConditions conditions, String name, ToIntFunction<List<String>> choice) {
    switch (name) {
      case "light":
        conditions.setLight(choice.applyAsInt(LIGHT));
        break;
      case "weather":
        conditions.setWeather(choice.applyAsInt(WEATHER));
        break;
      case "wind":
        conditions.setWindStrength(choice.applyAsInt(WIND));
        break;
      case "fog":
        conditions.setFog(choice.applyAsInt(FOG));
        break;
      default:
        throw new IllegalArgumentException("There is no planetary condition '" + name + "'.");
    }
  }
}
