package sds.bridge.objectives;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import megamek.common.Entity;
import megamek.common.Game;
import sds.bridge.encode.View;
import sds.bridge.feature.Feature;
import sds.bridge.runtime.Options;
import sds.wire.v1.Objective;

/** Reads the victory conditions among the host's options. They are the same for both sides. */
public final class VictoryOptions {
  private VictoryOptions() {}

  /** An objective for each side, or none in a game that is simply fought to the end. */
  public static List<Objective> of(View view) {
    return Feature.VICTORY_OPTIONS.or(
        Objectives.unreadableSource("options", "the victory conditions in the game's options"),
        () -> Stream.of(true, false).flatMap(ours -> of(view, ours)).collect(Collectors.toList()));
  }

  private static Stream<Objective> of(View view, boolean ours) {
    Game game = view.game();
    List<Objective> conditions = conditions(view, ours);
    int needed = Math.max(1, Options.number(game, "achieve_conditions"));
    int lastRound =
        Options.isOn(game, "use_game_turn_limit") ? Options.number(game, "game_turn_limit") : 0;
    boolean attainable = conditions.size() >= needed;
    if (!Options.isOn(game, "check_victory") || (!attainable && lastRound == 0)) {
      return Stream.empty();
    }
    Objective.Builder whole;
    if (!attainable) {
      whole = destroy();
    } else if (conditions.size() == 1) {
      whole = conditions.get(0).toBuilder();
    } else {
      whole = Objective.newBuilder().setKind("several").setCount(needed).addAllParts(conditions);
    }
    whole.setId(ours ? "options-own" : "options-enemy").setSource("options");
    whole.setAllegiance(Objectives.side(ours)).setRound(lastRound).setEndsGame(true);
    return Stream.of(whole.build());
  }

  private static List<Objective> conditions(View view, boolean ours) {
    Game game = view.game();
    List<Objective.Builder> conditions = new ArrayList<>();
    if (Options.isOn(game, "use_bv_destroyed")) {
      int percent = Options.number(game, "bv_destroyed_percent");
      conditions.add(destroy().setByValue(true).setPercent(percent));
    }
    if (Options.isOn(game, "use_bv_ratio")) {
      int percent = Options.number(game, "bv_ratio_percent");
      conditions.add(Objective.newBuilder().setKind("outweigh").setPercent(percent));
    }
    if (Options.isOn(game, "use_kill_count")) {
      conditions.add(destroy().setCount(Options.number(game, "game_kill_count")));
    }
    if (Options.isOn(game, "commander_killed")) {
      conditions.add(
          destroy()
              .setWholeSide(false)
              .setLabel("the commanders")
              .addAllUnits(commanders(view, !ours)));
    }
    return conditions.stream().map(Objective.Builder::build).collect(Collectors.toList());
  }

  /** A commander who ejects is still one, and so is listed as well as the wreck. */
  private static List<Integer> commanders(View view, boolean ours) {
    return View.everyUnit(view.game())
        .filter(unit -> unit.isCommander() && !unit.isOffBoard())
        .filter(unit -> view.isEnemy(unit.getOwner()) != ours)
        .map(Entity::getId)
        .collect(Collectors.toList());
  }

  private static Objective.Builder destroy() {
    return Objective.newBuilder().setKind("destroy").setWholeSide(true);
  }
}
