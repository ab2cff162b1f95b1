package sds.bridge.objectives;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.Player;
import megamek.common.force.Force;
import sds.bridge.encode.View;
import sds.bridge.feature.Feature;
import sds.bridge.seam.Later;
import sds.wire.v1.Allegiance;
import sds.wire.v1.Objective;

/**
 * Reads the objectives of the scenario that MekHQ is running. They are all its player's, and MekHQ
 * gives them to no bot, so they are taken from the thread that runs the game.
 */
public final class CampaignObjectives {
  /** MekHQ's name for all of the player's forces. */
  private static final String PLAYER = "Player";

  private static final String NO_EXTERNAL_ID = "-1";

  /** Objectives that earn no victory point still have some other reward, and a tenth the worth. */
  private static final int WORTH_OF_A_POINT = 10;

  private static final Map<String, String> KINDS =
      Map.ofEntries(
          Map.entry("Destroy", "destroy"),
          Map.entry("ForceWithdraw", "rout"),
          Map.entry("Preserve", "preserve"),
          Map.entry("ReachMapEdge", "reach"),
          Map.entry("PreventReachMapEdge", "stop"));
  private static final Map<String, String> EDGES =
      Map.of("NORTH", "N", "EAST", "E", "SOUTH", "S", "WEST", "W");

  private final Thread gameThread;

  /** The external ids of the player's units, which auto-resolve hands over to a bot. */
  private final Set<String> playersOwn = new HashSet<>();

  /** Takes MekHQ's thread, whose name is its player's. */
  public CampaignObjectives(Thread gameThread) {
    this.gameThread = gameThread;
  }

  /** Those of the game that MekHQ is running, if any. It adds a save's bots from another thread. */
  public static Optional<CampaignObjectives> find() {
    return Stream.concat(
            Stream.of(Thread.currentThread()), Thread.getAllStackTraces().keySet().stream())
        .filter(
            thread ->
                Later.lineage(thread.getClass())
                    .anyMatch(type -> type.getName().equals("mekhq.GameThread")))
        .findFirst()
        .map(CampaignObjectives::new);
  }

  /** The objectives, with those of their units that the seat's copy of the game has. */
  public List<Objective> read(View view) {
    return Feature.CAMPAIGN_OBJECTIVES.or(
        Objectives.unreadableSource("mekhq", "MekHQ's objectives"), () -> readAll(view));
  }

  private List<Objective> readAll(View view) {
    List<Objective> all = new ArrayList<>();
    Optional<Player> holder = View.playerNamed(view.game(), gameThread.getName());
    if (holder.isEmpty()) {
      return all;
    }
    View.everyUnit(view.game())
        .filter(unit -> unit.getOwnerId() == holder.get().getId())
        .forEach(unit -> playersOwn.add(unit.getExternalIdAsString()));
    playersOwn.remove(NO_EXTERNAL_ID);
    Allegiance side = view.allegiance(holder.get());
    Object scenario = Later.field(gameThread, "scenario");
    for (Object source : (List<?>) Later.ask(scenario, "getScenarioObjectives")) {
      Objective.Builder objective = read(source, view.game());
      if (side == Allegiance.ALLEGIANCE_ENEMY && !objective.getText().isEmpty()) {
        objective.setText("an objective of the enemy's"); // its description may name units
      }
      objective.setId("mekhq-" + (all.size() + 1)).setSource("mekhq");
      all.add(objective.setPlayer(gameThread.getName()).setAllegiance(side).build());
    }
    return all;
  }

  private Objective.Builder read(Object source, Game game) {
    String kind = KINDS.get(Later.nameOf(Later.ask(source, "getObjectiveCriterion")));
    Optional<Integer> count = Later.call(source, "getFixedAmount").map(Integer.class::cast);
    int percent = count.isPresent() ? 0 : (int) Later.ask(source, "getPercentage");
    if (kind == null || count.orElse(percent) <= 0) {
      return Objectives.unreadable(
          Later.call(source, "getDescription")
              .map(text -> text.toString().strip())
              .filter(text -> !text.isEmpty())
              .orElse("an objective with no description"));
    }
    Objective.Builder objective =
        Objective.newBuilder().setKind(kind).setCount(count.orElse(0)).setPercent(percent);
    if (kind.equals("reach") || kind.equals("stop")) {
      Later.call(source, "getDestinationEdge")
          .map(edge -> EDGES.get(Later.nameOf(edge)))
          .ifPresent(objective::setEdge);
    }
    addUnits(source, game, objective);
    addTimeLimit(source, objective);
    int points =
        points(Later.ask(source, "getSuccessEffects"))
            - points(Later.ask(source, "getFailureEffects"));
    return objective.setWorth(Math.max(0, points) * WORTH_OF_A_POINT);
  }

  private void addUnits(Object source, Game game, Objective.Builder objective) {
    Set<String> forces = new TreeSet<>();
    ((Collection<?>) Later.ask(source, "getAssociatedForceNames"))
        .forEach(name -> forces.add(name.toString()));
    Collection<?> named = (Collection<?>) Later.ask(source, "getAssociatedUnitIDs");
    View.everyUnit(game)
        .filter(unit -> named.contains(unit.getExternalIdAsString()) || isIn(forces, unit, game))
        .filter(View::isCombatant)
        .forEach(unit -> objective.addUnits(unit.getId()));
    if (named.isEmpty()) {
      List<String> names = new ArrayList<>(forces);
      names.replaceAll(name -> name.equals(PLAYER) ? gameThread.getName() + "'s force" : name);
      objective.setLabel(String.join(" and ", names));
    }
  }

  /** A force is all that the player has, one of the player's formations, or a bot. */
  private boolean isIn(Set<String> forces, Entity unit, Game game) {
    if (!playersOwn.contains(unit.getExternalIdAsString())) {
      return unit.getOwner() != null && forces.contains(unit.getOwner().getName());
    }
    Force formation = game.getForces().getForce(unit);
    return forces.contains(PLAYER) || (formation != null && forces.contains(formation.getName()));
  }

  /** A limit is "within at most" so many rounds, or "for at least" so many. */
  private static void addTimeLimit(Object source, Objective.Builder objective) {
    if (Later.nameOf(Later.ask(source, "getTimeLimitType")).equals("None")) {
      return;
    }
    int rounds = Math.max(0, (int) Later.call(source, "getTimeLimit").orElse(0));
    String kind = objective.getKind();
    if ((boolean) Later.ask(source, "isTimeLimitAtMost") || kind.equals("stop")) {
      objective.setRound(rounds);
    } else if (kind.equals("preserve")) {
      objective.setKind("survive").setRound(rounds);
    } else if (kind.equals("reach")) {
      objective.setFromRound(rounds);
    }
  }

  /** What some effects add to the scenario's victory points. */
  private static int points(Object effects) {
    int points = 0;
    for (Object effect : (List<?>) effects) {
      String type = Later.nameOf(Later.field(effect, "effectType"));
      int sign = type.equals("ScenarioVictory") ? 1 : type.equals("ScenarioDefeat") ? -1 : 0;
      points += sign * (int) Later.field(effect, "howMuch");
    }
    return points;
  }
}
