package sds.bridge.objectives;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import sds.bridge.encode.View;
import sds.bridge.runtime.Options;
import sds.wire.v1.Allegiance;
import sds.wire.v1.Battle;
import sds.wire.v1.Objective;
import sds.wire.v1.Unit;

/**
 * What each side of a seat's game is fighting for. Its sources may know of units that the seat
 * cannot see, and those are left out of what the service is told. Any thread may call it.
 */
public final class Objectives {
  private final List<Function<View, List<Objective>>> watched = new ArrayList<>();
  private final Map<String, Objective> kept = new LinkedHashMap<>();
  private List<Objective> written = List.of();

  /** Reads a source afresh for every request. */
  public synchronized void watch(Function<View, List<Objective>> source) {
    watched.add(source);
  }

  /** Keeps objectives that may not be readable later. Each keeps the units that it had before. */
  public synchronized void keep(List<Objective> objectives) {
    objectives.forEach(objective -> kept.merge(objective.getId(), objective, Objectives::joined));
  }

  /** What has to be stored for a saved game. */
  public synchronized List<Objective> kept() {
    return List.copyOf(kept.values());
  }

  public synchronized void forgetGame() {
    kept.clear();
  }

  /** Sets the objectives that a person has written, for the seat's side or for its enemy. */
  public synchronized void write(String words, boolean ours) {
    Objective.Builder objective =
        Objective.newBuilder()
            .setId("dialog-" + Integer.toHexString((words + ours).hashCode()))
            .setSource("words")
            .setKind("words")
            .setAllegiance(side(ours))
            .setText(words);
    written = words.isBlank() ? List.of() : List.of(objective.build());
  }

  /** A battle with its objectives, which name only units that it lists. */
  public synchronized Battle addTo(Battle battle, View view) {
    List<Objective> all = new ArrayList<>(kept.values());
    watched.forEach(source -> all.addAll(source.apply(view)));
    all.addAll(written);
    if (all.isEmpty()) {
      return battle;
    }
    Set<Integer> seen = battle.getUnitsList().stream().map(Unit::getId).collect(Collectors.toSet());
    boolean hiding = Options.isOn(view.game(), "hidden_units");
    Battle.Builder whole = battle.toBuilder();
    all.forEach(
        objective -> conceal(whole.addObjectivesBuilder().mergeFrom(objective), seen, hiding));
    return whole.build();
  }

  static Allegiance side(boolean ours) {
    return ours ? Allegiance.ALLEGIANCE_OWN : Allegiance.ALLEGIANCE_ENEMY;
  }

  /** An objective that the service will say that it plays without. */
  static Objective.Builder unreadable(String description) {
    return Objective.newBuilder().setKind("unreadable").setText(description);
  }

  /** Stands for all of a source's objectives, when the source itself cannot be read. */
  static List<Objective> unreadableSource(String source, String description) {
    return List.of(
        unreadable(description).setId(source).setSource(source).setAllegiance(side(true)).build());
  }

  private static void conceal(Objective.Builder objective, Set<Integer> seen, boolean hiding) {
    Set<Integer> units = new TreeSet<>(objective.getUnitsList());
    units.retainAll(seen);
    objective.clearUnits().addAllUnits(units).setMayBeHidden(hiding);
    objective.getPartsBuilderList().forEach(part -> conceal(part, seen, hiding));
  }

  private static Objective joined(Objective old, Objective fresh) {
    Set<Integer> units = new TreeSet<>(old.getUnitsList());
    units.addAll(fresh.getUnitsList());
    return fresh.toBuilder().clearUnits().addAllUnits(units).build();
  }
}
