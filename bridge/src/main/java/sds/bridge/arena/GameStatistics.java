package sds.bridge.arena;

import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import megamek.common.CriticalSlot;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.Mech;
import megamek.common.Report;
import megamek.common.Tank;

/**
 * What a game cost both sides, counted as SDS's model counts it, so that the two can be compared.
 */
final class GameStatistics {
  /** The numbers of MegaMek's reports of a fall, on land and in water, and of an explosion. */
  private static final Set<Integer> FALLS = Set.of(2310, 2315);

  private static final Set<Integer> EXPLOSIONS = Set.of(6390);

  private GameStatistics() {}

  static Map<String, Integer> of(Game game) {
    Map<Integer, Entity> units = new HashMap<>();
    game.getOutOfGameEntitiesVector().forEach(unit -> units.put(unit.getId(), unit));
    game.getEntitiesVector().forEach(unit -> units.put(unit.getId(), unit));
    units.values().removeIf(unit -> !(unit instanceof Mech || unit instanceof Tank));
    return Map.of(
        "damage", units.values().stream().mapToInt(GameStatistics::pointsLost).sum(),
        "falls", count(game, FALLS),
        "explosions", count(game, EXPLOSIONS),
        "head_kills", (int) units.values().stream().filter(GameStatistics::isBeheaded).count());
  }

  private static int count(Game game, Set<Integer> messages) {
    // MegaMek files some reports twice.
    Set<Report> reports = Collections.newSetFromMap(new IdentityHashMap<>());
    game.getAllReports().forEach(reports::addAll);
    return (int) reports.stream().filter(report -> messages.contains(report.messageId)).count();
  }

  /** Armour and structure that are gone, with all that was on a lost location. */
  private static int pointsLost(Entity unit) {
    int left = 0;
    for (int at = 0; at < unit.locations(); at++) {
      if (!isLost(unit, at)) {
        left += Math.max(0, unit.getArmor(at)) + unit.getInternal(at);
        left += unit.hasRearArmor(at) ? Math.max(0, unit.getArmor(at, true)) : 0;
      }
    }
    return unit.getTotalOArmor() + unit.getTotalOInternal() - left;
  }

  private static boolean isLost(Entity unit, int at) {
    return unit.getInternal(at) <= 0 || unit.isLocationBlownOff(at);
  }

  /** MegaMek marks the cockpit of a pilot who has ejected as destroyed too. */
  private static boolean isBeheaded(Entity unit) {
    return unit instanceof Mech
        && !unit.getCrew().isEjected()
        && (isLost(unit, Mech.LOC_HEAD)
            || unit.getHitCriticals(CriticalSlot.TYPE_SYSTEM, Mech.SYSTEM_COCKPIT, Mech.LOC_HEAD)
                > 0);
  }
}
