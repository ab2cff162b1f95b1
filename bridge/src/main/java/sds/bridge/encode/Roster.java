package sds.bridge.encode;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.IEntityRemovalConditions;
import megamek.common.force.Force;
import sds.bridge.corpus.Designs;
import sds.bridge.feature.Feature;
import sds.wire.v1.Allegiance;
import sds.wire.v1.Removal;
import sds.wire.v1.Unit;

/** What MegaMek forgets about a unit: its force, its design as built, and when it left play. */
public final class Roster {

  private static final int LANCE = 4;

  private final Map<Integer, Unit> entries = new TreeMap<>();
  private final Map<Integer, Posting> lobbyForces = new HashMap<>();

  /** The force that a unit belongs to. */
  private static final class Posting {
    final int id;
    final String name;

    Posting(int id, String name) {
      this.id = id;
      this.name = name;
    }
  }

  public synchronized List<Unit> entries() {
    return new ArrayList<>(entries.values());
  }

  public synchronized void restore(List<Unit> saved) {
    entries.clear();
    saved.forEach(unit -> entries.put(unit.getId(), unit));
  }

  /** Notes the lobby's forces, which double blind takes apart as the game starts. */
  public synchronized void noteLobby(Game game) {
    lobbyForces.clear();
    for (Entity unit : game.getEntitiesVector()) {
      lobbyForces.put(unit.getId(), posting(game, unit));
    }
  }

  /** Enters the units seen for the first time, and dates the removals. */
  public synchronized void observe(View view) {
    Map<Integer, Entity> removed = Feature.REMOVALS.or(Map.of(), () -> removed(view.game()));
    List<Entity> known = new ArrayList<>(view.units());
    for (Entity unit : removed.values()) {
      if (!view.isDoubleBlind() || unit.getOwnerId() == view.player().getId()) {
        known.add(unit);
      }
    }
    known.removeIf(unit -> isEntered(view, unit));
    known.sort(Comparator.comparingInt(Entity::getId));
    enter(view, known);
    entries.replaceAll((id, entry) -> dated(view, entry, removed.get(id)));
  }

  private static Map<Integer, Entity> removed(Game game) {
    Map<Integer, Entity> removed = new TreeMap<>();
    for (Entity unit : game.getOutOfGameEntitiesVector()) {
      // Under double blind, a unit that merely goes out of sight is removed for no known cause.
      if (unit.getRemovalCondition() != IEntityRemovalConditions.REMOVE_UNKNOWN
          && game.getEntity(unit.getId()) == null) {
        removed.putIfAbsent(unit.getId(), unit);
      }
    }
    return removed;
  }

  /** A unit's force, or null. */
  private static Posting posting(Game game, Entity unit) {
    return Feature.FORCES.or(
        null,
        () -> {
          Force force = game.getForces().getForce(unit);
          return force == null ? null : new Posting(force.getId(), force.getName());
        });
  }

  /** A unit that changes sides is entered afresh. */
  private boolean isEntered(View view, Entity unit) {
    Unit entry = entries.get(unit.getId());
    return entry != null && entry.getAllegiance() == view.allegiance(unit.getOwner());
  }

  private void enter(View view, List<Entity> arrivals) {
    Map<String, String> forceNames = new HashMap<>();
    Map<String, Integer> loose = new HashMap<>();
    for (Entity unit : arrivals) {
      String owner = unit.getOwner() == null ? "" : unit.getOwner().getName();
      Unit.Builder entry =
          Unit.newBuilder()
              .setId(unit.getId())
              .setName(unit.getShortName())
              .setAllegiance(view.allegiance(unit.getOwner()))
              .setOwner(owner)
              .setKind(Kinds.of(unit))
              .setTons((float) unit.getWeight());
      if (!entry.getKind().equals("pilot")) {
        Posting live = posting(view.game(), unit);
        Posting force = live != null ? live : lobbyForces.get(unit.getId());
        String group =
            force != null
                ? "force " + force.id
                : "loose " + (loose.merge(owner, 1, Integer::sum) - 1) / LANCE;
        entry.setForce(
            forceNames.computeIfAbsent(group + " " + owner, key -> freeName(owner, force)));
        entry.setFullBattleValue(UnitEncoder.battleValue(unit));
        if (entry.getAllegiance() == Allegiance.ALLEGIANCE_OWN) {
          Feature.DESIGN_FACTS.run(() -> entry.setDesign(Designs.facts(unit)));
        }
      }
      entries.put(unit.getId(), entry.build());
    }
  }

  private String freeName(String owner, Posting force) {
    Set<String> taken = new HashSet<>();
    for (Unit entry : entries.values()) {
      if (entry.getOwner().equals(owner)) {
        taken.add(entry.getForce());
      }
    }
    boolean named = force != null && !force.name.isBlank();
    for (int number = 1; ; number++) {
      String name = !named ? "Lance " + number : force.name + (number == 1 ? "" : " " + number);
      if (!taken.contains(name)) {
        return name;
      }
    }
  }

  private static Unit dated(View view, Unit entry, Entity removed) {
    boolean present = view.game().getEntity(entry.getId()) != null;
    if (present) {
      return entry.hasRemoval() ? withoutWreck(entry) : entry;
    }
    boolean outOfSight =
        removed == null
            && view.isDoubleBlind()
            && entry.getAllegiance() != Allegiance.ALLEGIANCE_OWN;
    if (entry.hasRemoval() || outOfSight) {
      return entry;
    }
    Removal.Builder removal =
        Removal.newBuilder()
            .setRound(Math.max(0, view.game().getRoundCount()))
            .setCause(
                removed == null ? "other" : Feature.REMOVALS.or("other", () -> cause(removed)));
    if (removal.getCause().equals("retreated")) {
      Feature.REMOVALS.run(() -> removal.setEdge(edgeLeftBy(view.game(), removed)));
    }
    Unit.Builder gone = entry.toBuilder().setRemoval(removal);
    boolean seen = !view.isDoubleBlind() || entry.getAllegiance() == Allegiance.ALLEGIANCE_OWN;
    if (removed != null && seen) {
      Feature.REMOVALS.run(() -> UnitEncoder.addWreck(removed, gone));
    }
    return gone.build();
  }

  /** The server does not say, but a unit flees from where it or its carrier stands. */
  private static String edgeLeftBy(Game game, Entity unit) {
    Entity carrier = game.getEntityFromAllSources(unit.getTransportId());
    Entity mover = carrier == null ? unit : carrier;
    String edges =
        mover.getPosition() == null || mover.isHidden()
            ? ""
            : Hexes.edges(game, mover.getPosition());
    return edges.isEmpty() ? "" : edges.substring(0, 1);
  }

  private static Unit withoutWreck(Unit entry) {
    return entry.toBuilder()
        .clearRemoval()
        .clearLocations()
        .clearCrew()
        .clearEngineHits()
        .clearInternals()
        .build();
  }

  private static String cause(Entity unit) {
    switch (unit.getRemovalCondition()) {
      case IEntityRemovalConditions.REMOVE_IN_RETREAT:
        return "retreated";
      case IEntityRemovalConditions.REMOVE_PUSHED:
        return "pushed";
      case IEntityRemovalConditions.REMOVE_EJECTED:
        return "ejected";
      case IEntityRemovalConditions.REMOVE_SALVAGEABLE:
      case IEntityRemovalConditions.REMOVE_DEVASTATED:
        return "destroyed";
      default:
        return "other";
    }
  }
}
