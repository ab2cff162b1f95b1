package sds.bridge.objectives;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import megamek.common.Coords;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.Player;
import sds.bridge.encode.Hexes;
import sds.bridge.encode.View;
import sds.bridge.seam.Later;
import sds.wire.v1.Area;
import sds.wire.v1.Objective;

/** A scenario's trigger on how many of some units are killed, active, fled or in a place. */
final class UnitTrigger {
  private static final String KILLED = "KilledUnitsTrigger";
  private static final String ACTIVE = "ActiveUnitsTrigger";
  private static final String FLED = "FledUnitsTrigger";
  private static final String PLACED = "UnitPositionTrigger";

  /** The aim of a side whose own units are counted, and of one whose enemy's are. */
  private static final Map<String, String> OF_OWN =
      Map.of(KILLED, "preserve", ACTIVE, "survive", FLED, "reach", PLACED, "enter");

  private static final Map<String, String> OF_ENEMY =
      Map.of(KILLED, "destroy", ACTIVE, "destroy", FLED, "stop");

  private final Object trigger;
  private final String kind;
  private final Game game;
  private final List<Entity> units;
  private final boolean own;

  private UnitTrigger(Object trigger, Game game, List<Entity> units, boolean own) {
    this.trigger = trigger;
    this.game = game;
    this.units = units;
    this.own = own;
    kind = ScenarioTriggers.kindOf(trigger);
  }

  /** Nothing if the trigger is of another kind, or does not count the units of just one side. */
  static Optional<UnitTrigger> of(Object trigger, Game game, Player winner) {
    if (!OF_OWN.containsKey(ScenarioTriggers.kindOf(trigger))) {
      return Optional.empty();
    }
    String owner = (String) Later.field(trigger, "playerName");
    List<?> ids = (List<?>) Later.field(trigger, "unitIds");
    List<Entity> units =
        View.everyUnit(game)
            .filter(unit -> unit.getOwner() != null && View.isCombatant(unit))
            .filter(unit -> ids.isEmpty() || ids.contains(unit.getId()))
            .filter(unit -> owner.isBlank() || owner.equals(unit.getOwner().getName()))
            .collect(Collectors.toList());
    Set<Boolean> own =
        units.stream().map(unit -> !unit.getOwner().isEnemyOf(winner)).collect(Collectors.toSet());
    return own.size() == 1
        ? Optional.of(new UnitTrigger(trigger, game, units, own.contains(true)))
        : Optional.empty();
  }

  /**
   * What makes the trigger fire, or if it is not `wanted`, what keeps it from firing. Nothing if
   * that is against the side's interest in battle, such as losing its own units.
   */
  Optional<Objective.Builder> objective(boolean wanted) {
    String aim = (own ? OF_OWN : OF_ENEMY).get(kind);
    int least = (int) Later.field(trigger, "minUnitCount");
    int most = Math.min(units.size(), (int) Later.field(trigger, "maxUnitCount"));
    boolean wantsMany = own != kind.equals(KILLED);
    int bound = wantsMany ? (wanted ? least : most + 1) : (wanted ? most : least - 1);
    int count = wantsMany ? bound : units.size() - bound;
    if (aim == null || count < 1 || count > units.size()) {
      return Optional.empty();
    }
    Objective.Builder objective = Objective.newBuilder().setKind(aim);
    objective.setCount(count == units.size() ? 0 : count);
    units.forEach(unit -> objective.addUnits(unit.getId()));
    if (kind.equals(FLED)) {
      objective.setEdge(onlyWayOut());
    } else if (kind.equals(PLACED)) {
      hexesOf(Later.field(trigger, "area")).stream()
          .map(hex -> Area.newBuilder().setHex(Hexes.encode(hex)))
          .forEach(objective::addAreas);
    }
    return Optional.of(objective);
  }

  /** The edge that the scenario lets the units leave by, or an empty string if it has several. */
  private String onlyWayOut() {
    Set<String> exits =
        hexesOf(Later.ask(game, "getFleeZone", units.get(0))).stream()
            .map(hex -> Hexes.edges(game, hex))
            .filter(edges -> edges.length() == 1)
            .collect(Collectors.toSet());
    return exits.size() == 1 ? exits.iterator().next() : "";
  }

  private List<Coords> hexesOf(Object area) {
    return ((Collection<?>) Later.ask(area, "getCoords", game.getBoard()))
        .stream().map(Coords.class::cast).sorted(Hexes.IN_ORDER).collect(Collectors.toList());
  }
}
