package sds.bridge.play;

import java.util.Map;
import java.util.TreeSet;
import megamek.client.bot.princess.BehaviorSettings;
import megamek.client.bot.princess.CardinalEdge;
import megamek.common.Coords;
import megamek.common.Game;
import sds.bridge.encode.Hexes;
import sds.wire.v1.Mission;

/** Converts between Princess's settings and the wire's mission. */
final class Missions {
  private static final Map<CardinalEdge, String> EDGES =
      Map.of(
          CardinalEdge.NORTH, "N",
          CardinalEdge.SOUTH, "S",
          CardinalEdge.EAST, "E",
          CardinalEdge.WEST, "W",
          CardinalEdge.NEAREST, "NEAREST");

  private Missions() {}

  static Mission of(BehaviorSettings settings, Game game) {
    Mission.Builder mission =
        Mission.newBuilder()
            .setHomeEdge(EDGES.getOrDefault(settings.getRetreatEdge(), ""))
            .setDestinationEdge(EDGES.getOrDefault(settings.getDestinationEdge(), ""))
            .setForcedWithdrawal(settings.isForcedWithdrawal())
            .addAllPriorityTargets(new TreeSet<>(settings.getPriorityUnitTargets()).tailSet(0))
            .addAllIgnoredTargets(new TreeSet<>(settings.getIgnoredUnitTargets()).tailSet(0));
    for (String number : new TreeSet<>(settings.getStrategicBuildingTargets())) {
      if (number.matches("\\d{4}|\\d{6}")) {
        int half = number.length() / 2;
        Coords hex =
            new Coords(
                Integer.parseInt(number.substring(0, half)) - 1,
                Integer.parseInt(number.substring(half)) - 1);
        if (game.getBoard().contains(hex)) {
          mission.addBuildingTargets(Hexes.encode(hex));
        }
      }
    }
    return mission.build();
  }

  /** Puts a mission's edges and withdrawal into some settings, and returns them. */
  static BehaviorSettings apply(Mission mission, BehaviorSettings settings) {
    settings.setForcedWithdrawal(mission.getForcedWithdrawal());
    EDGES.forEach(
        (edge, name) -> {
          if (name.equals(mission.getHomeEdge())) {
            settings.setRetreatEdge(edge);
          }
          if (name.equals(mission.getDestinationEdge())) {
            settings.setDestinationEdge(edge);
            settings.setAutoFlee(true);
          }
        });
    return settings;
  }
}
