package sds.bridge.play;

import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import megamek.client.bot.princess.BehaviorSettings;
import megamek.client.bot.princess.BehaviorSettingsFactory;
import megamek.client.bot.princess.CardinalEdge;
import megamek.common.Coords;
import megamek.common.Game;
import sds.bridge.encode.Hexes;
import sds.bridge.feature.Feature;
import sds.wire.v1.Mission;
import sds.wire.v1.Sliders;

/** Converts between Princess's settings and the wire's mission. */
final class Missions {
  private static final Map<CardinalEdge, String> EDGES =
      Map.of(
          CardinalEdge.NORTH, "N",
          CardinalEdge.SOUTH, "S",
          CardinalEdge.EAST, "E",
          CardinalEdge.WEST, "W",
          CardinalEdge.NEAREST, "NEAREST");

  /** A hex's number, alone or after the coordinates that the bot dialog stores before it. */
  private static final Pattern HEX = Pattern.compile("(?:.*; )?(\\d{4}|\\d{6})");

  private Missions() {}

  /**
   * What Princess would do under some settings. The bot dialog stores a destination whether or not
   * she is to flee, and a unit that is both ignored and a priority is one that she ignores.
   */
  static Mission of(BehaviorSettings settings, Game game) {
    Set<Integer> ignored = new TreeSet<>(settings.getIgnoredUnitTargets()).tailSet(0);
    Set<Integer> priorities = new TreeSet<>(settings.getPriorityUnitTargets()).tailSet(0);
    priorities.removeAll(ignored);
    CardinalEdge destination =
        settings.shouldAutoFlee() ? settings.getDestinationEdge() : CardinalEdge.NONE;
    Mission.Builder mission =
        Mission.newBuilder()
            .setHomeEdge(EDGES.getOrDefault(settings.getRetreatEdge(), ""))
            .setDestinationEdge(EDGES.getOrDefault(destination, ""))
            .setForcedWithdrawal(settings.isForcedWithdrawal())
            .addAllPriorityTargets(priorities)
            .addAllIgnoredTargets(ignored);
    Feature.SLIDERS.run(() -> mission.setCharacter(character(settings)));
    for (String target : new TreeSet<>(settings.getStrategicBuildingTargets())) {
      Matcher written = HEX.matcher(target);
      if (written.matches()) {
        String number = written.group(1);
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

  /** The mission under one of Princess's presets, in any case, or null if there is none such. */
  static byte[] ofPreset(String wanted, Game game) {
    BehaviorSettingsFactory presets = BehaviorSettingsFactory.getInstance();
    for (String name : presets.getBehaviorNames()) {
      if (name.equalsIgnoreCase(wanted)) {
        return of(presets.getBehavior(name), game).toByteArray();
      }
    }
    return null;
  }

  private static Sliders.Builder character(BehaviorSettings settings) {
    return Sliders.newBuilder()
        .setAggression(settings.getHyperAggressionIndex())
        .setBravery(settings.getBraveryIndex())
        .setSelfPreservation(settings.getSelfPreservationIndex())
        .setCaution(settings.getFallShameIndex())
        .setHerding(settings.getHerdMentalityIndex());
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
