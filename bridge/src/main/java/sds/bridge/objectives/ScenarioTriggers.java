package sds.bridge.objectives;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import megamek.common.Game;
import megamek.common.Player;
import sds.bridge.encode.View;
import sds.bridge.feature.Feature;
import sds.bridge.seam.Later;
import sds.wire.v1.Objective;

/** Reads a scenario file's victory conditions, which are triggers that only the server holds. */
public final class ScenarioTriggers {
  private final Game game;
  private final Player winner;

  private ScenarioTriggers(Game game, Player winner) {
    this.game = game;
    this.winner = winner;
  }

  /** An objective for each way to win the game that a server has, as one seat is to see it. */
  public static List<Objective> of(Game servers, View view) {
    return Feature.SCENARIO_OBJECTIVES.or(
        Objectives.unreadableSource("scenario", "the scenario's victory conditions"),
        () -> readAll(servers, view));
  }

  private static List<Objective> readAll(Game servers, View view) {
    List<?> events = (List<?>) Later.call(servers, "scriptedEvents").orElse(List.of());
    OptionalInt lastRound =
        events.stream()
            .filter(event -> kindOf(event).equals("GameEndTriggeredEvent"))
            .flatMapToInt(event -> rounds(Later.ask(event, "trigger"), "OrTrigger"))
            .min();
    List<Objective> all = new ArrayList<>();
    for (Object event : events) {
      if (kindOf(event).equals("VictoryTriggeredEvent")) {
        String name = (String) Later.call(event, "playerName").orElse("");
        Optional<Player> winner = View.playerNamed(servers, name);
        Objective.Builder objective =
            winner
                .flatMap(player -> new ScenarioTriggers(servers, player).read(event))
                .orElse(Objectives.unreadable("a victory condition of " + name + "'s"));
        if (objective.getRound() == 0) {
          objective.setRound(lastRound.orElse(0));
        }
        objective.setId("scenario-" + (all.size() + 1)).setSource("scenario").setPlayer(name);
        all.add(objective.setAllegiance(view.allegiance(winner.orElse(null))).build());
      }
    }
    return all;
  }

  private Optional<Objective.Builder> read(Object event) {
    return read(Later.ask(event, "trigger"), true)
        .map(objective -> objective.setEndsGame((boolean) Later.ask(event, "endsGame")));
  }

  /** What makes a trigger fire, or if it is not `wanted`, what keeps it from firing. */
  private Optional<Objective.Builder> read(Object trigger, boolean wanted) {
    switch (kindOf(trigger)) {
      case "NotTrigger":
        return read(Later.ask(trigger, "trigger"), !wanted);
      case "AndTrigger":
      case "OrTrigger":
        return readSeveral(trigger, wanted);
      case "RoundTrigger":
      case "SpecificRoundEndTrigger":
        return Optional.of(Objective.newBuilder().setKind("wait").setRound(roundOf(trigger)))
            .filter(objective -> wanted);
      case "BattlefieldControlTrigger":
        return Optional.of(Objective.newBuilder().setKind("destroy").setWholeSide(true))
            .filter(objective -> wanted);
      default:
        return UnitTrigger.of(trigger, game, winner).flatMap(units -> units.objective(wanted));
    }
  }

  private Optional<Objective.Builder> readSeveral(Object trigger, boolean wanted) {
    boolean all = kindOf(trigger).equals("AndTrigger") == wanted;
    Objective.Builder several = Objective.newBuilder().setKind("several").setCount(all ? 0 : 1);
    for (Object part : parts(trigger)) {
      Optional<Objective.Builder> objective = read(part, wanted);
      if (objective.isEmpty()) {
        return objective;
      }
      several.addParts(objective.get());
    }
    return Optional.of(
        several.setRound(wanted ? rounds(trigger, "AndTrigger").min().orElse(0) : 0));
  }

  /** The rounds that a trigger names, by itself or among the parts of one kind of combination. */
  private static IntStream rounds(Object trigger, String combination) {
    String kind = kindOf(trigger);
    if (kind.equals(combination)) {
      return parts(trigger).stream().flatMapToInt(part -> rounds(part, combination));
    }
    boolean timed = kind.equals("RoundTrigger") || kind.equals("SpecificRoundEndTrigger");
    return timed ? IntStream.of(roundOf(trigger)) : IntStream.empty();
  }

  private static int roundOf(Object trigger) {
    return Math.max(0, (int) Later.field(trigger, "gameRound"));
  }

  private static List<?> parts(Object trigger) {
    return (List<?>) Later.ask(trigger, "triggers");
  }

  static String kindOf(Object scripted) {
    return scripted.getClass().getSimpleName();
  }
}
