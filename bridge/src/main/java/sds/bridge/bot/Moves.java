package sds.bridge.bot;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import megamek.common.Coords;
import megamek.common.Entity;
import megamek.common.EntityMovementType;
import megamek.common.Game;
import megamek.common.MovePath;
import megamek.common.MovePath.MoveStepType;
import megamek.common.MoveStep;
import megamek.common.Terrains;
import megamek.common.pathfinder.ShortestPathFinder;
import sds.bridge.encode.Hexes;
import sds.bridge.encode.Kinds;
import sds.bridge.encode.Probes;
import sds.bridge.feature.Feature;
import sds.bridge.seam.BotSeam;
import sds.wire.v1.MoveOrder;
import sds.wire.v1.Rejection;

/** Turns a move order into MegaMek's path, and judges it. MegaMek would cut it short in silence. */
final class Moves {
  private static final int MOST_STEPS = 200;
  private static final String SEARCHLIGHT = "searchlight";

  /** The steps into another hex, by the hexsides that it lies to the right of straight ahead. */
  private static final List<String> WAYS =
      List.of(
          "forward",
          "forward_right",
          "backward_right",
          "backward",
          "backward_left",
          "forward_left");

  private static final Set<String> OTHER_STEPS =
      Set.of(
          "left",
          "right",
          "stand",
          "flee",
          "eject",
          "unjam",
          "up",
          "down",
          "shake",
          "prone",
          SEARCHLIGHT);

  private final Game game;
  private final Entity unit;
  private final MoveOrder order;
  private MovePath path;
  private int legalSteps;
  private final boolean legal;

  Moves(Game game, Entity unit, MoveOrder order, boolean walkingOn) throws Fallback {
    this.game = game;
    this.unit = unit;
    this.order = order;
    if (order.getStepsCount() > MOST_STEPS
        || !order.getStepsList().stream()
            .allMatch(s -> WAYS.contains(s) || OTHER_STEPS.contains(s))) {
      throw Fallback.illegal("it has unknown steps, or too many");
    }
    if (order.getFacing() < 0 || order.getFacing() > 5) {
      throw Fallback.illegal("there is no such facing");
    }
    path = BotSeam.startPath(game, unit, walkingOn);
    legal = build() && Manoeuvres.finish(game, path, order) && isSound();
    if (!legal) {
      Probes.forgetJump(unit);
    }
  }

  boolean isLegal() {
    return legal;
  }

  MovePath path() {
    return path;
  }

  Rejection rejection() {
    return Rejection.newBuilder()
        .setUnit(unit.getId())
        .setMove(order)
        .setLegalSteps(legalSteps)
        .setPoints(path == null ? 0 : path.getMpUsed())
        .build();
  }

  private boolean build() {
    Coords destination = order.hasDestination() ? Hexes.decode(order.getDestination()) : null;
    if (order.getStepsCount() == 0 && destination == null) {
      return !order.getJump();
    }
    if (destination != null && !game.getBoard().contains(destination)) {
      return false;
    }
    boolean built;
    if (order.getJump()) {
      built =
          destination != null
              && order.getStepsList().stream()
                  .allMatch(step -> step.equals(SEARCHLIGHT) && add(step))
              && Feature.JUMPING.or(false, () -> jump(destination));
    } else {
      built = order.getStepsCount() > 0 ? follow() : walk(destination);
    }
    return built && (destination == null || destination.equals(path.getFinalCoords()));
  }

  private boolean follow() {
    if (isLeaving()) {
      return Feature.LEAVING.or(false, this::leave);
    }
    // A Mek with no gyro may turn where it lies, and take no other step.
    if (!unit.isProne() || order.getStepsList().contains("stand")) {
      climb();
    }
    for (String step : order.getStepsList()) {
      if (order.getInside() && WAYS.contains(step)) {
        climb(isBridge(WAYS.indexOf(step)));
      }
      boolean last = legalSteps == order.getStepsCount() - 1;
      if (!(last && order.hasRam() ? step.equals("forward") && ram() : add(step))
          || !game.getBoard().contains(path.getFinalCoords())
          || Probes.endsIllegally(path)) {
        return false;
      }
      legalSteps++;
    }
    return true;
  }

  /** The server does either from where the unit starts, whatever comes before it. */
  private boolean leave() {
    boolean flees = order.getSteps(0).equals("flee");
    path.addStep(flees ? MoveStepType.FLEE : MoveStepType.EJECT);
    return order.getStepsCount() == 1
        && (flees ? BotSeam.canFlee(unit) : unit.isEjectionPossible());
  }

  /** Adds a step; false if the unit has no such step to take. */
  private boolean add(String step) {
    if (step.equals("unjam")) {
      return Feature.JAMS.or(
          false, () -> unit.canUnjamRAC() && path.addStep(MoveStepType.UNJAM_RAC) != null);
    } else if (step.equals(SEARCHLIGHT)) {
      return Feature.SEARCHLIGHTS.or(
          false, () -> unit.hasSearchlight() && path.addStep(MoveStepType.SEARCHLIGHT) != null);
    } else if (step.equals("shake")) {
      return Feature.SHAKING_OFF.run(() -> path.addStep(MoveStepType.SHAKE_OFF_SWARMERS));
    } else if (step.equals("prone")) {
      return Feature.SHAKING_OFF.run(() -> path.addStep(MoveStepType.GO_PRONE));
    } else if (step.equals("up") || step.equals("down")) {
      return Feature.FLIGHT.run(
          () -> path.addStep(step.equals("up") ? MoveStepType.UP : MoveStepType.DOWN));
    }
    // MegaMek names a backward side-step after the way that the unit would have turned for it.
    path.addStep(
        Map.of(
                "forward", MoveStepType.FORWARDS,
                "backward", MoveStepType.BACKWARDS,
                "forward_left", MoveStepType.LATERAL_LEFT,
                "forward_right", MoveStepType.LATERAL_RIGHT,
                "backward_left", MoveStepType.LATERAL_RIGHT_BACKWARDS,
                "backward_right", MoveStepType.LATERAL_LEFT_BACKWARDS,
                "left", MoveStepType.TURN_LEFT,
                "right", MoveStepType.TURN_RIGHT,
                "stand", MoveStepType.GET_UP)
            .get(step));
    return true;
  }

  private boolean ram() {
    return Manoeuvres.ram(game, path, order);
  }

  private boolean isLeaving() {
    return order.getStepsList().contains("flee") || order.getStepsList().contains("eject");
  }

  /** A unit that stays in its hex needs no path finder. */
  private boolean walk(Coords destination) {
    boolean arrives =
        destination.equals(unit.getPosition())
            || Feature.PATHFINDING.or(false, () -> findPath(destination));
    if (arrives) {
      face(order.getFacing());
    }
    return arrives;
  }

  private boolean findPath(Coords destination) {
    climb();
    if (unit.isProne()) {
      path.addStep(MoveStepType.GET_UP);
    }
    ShortestPathFinder finder =
        ShortestPathFinder.newInstanceOfOneToAll(
            BotSeam.runWithoutBoosters(path.getEntity()), MoveStepType.FORWARDS, game);
    finder.run(path);
    path = finder.getComputedPath(destination);
    return path != null;
  }

  private boolean jump(Coords destination) {
    boolean turns = Probes.turnsInJumps(unit);
    path.addStep(MoveStepType.START_JUMP);
    climb();
    if (!fly(destination, turns, new HashSet<>())) {
      return false;
    }
    if (!order.hasRam()) {
      face(order.getFacing());
    }
    return true;
  }

  /** Extends the path by one of the shortest lines of flight that MegaMek allows. */
  private boolean fly(Coords to, boolean turns, Set<Coords> tried) {
    MovePath before = path;
    Coords from = before.getFinalCoords();
    if (from.equals(to)) {
      return true;
    }
    for (int turn : new int[] {0, 1, 5}) {
      int way = (from.direction(to) + turn) % 6;
      Coords next = from.translated(way);
      if (next.distance(to) < from.distance(to)
          && game.getBoard().contains(next)
          && !tried.contains(next)) {
        path = before.clone();
        if (turns) {
          face(way);
        }
        boolean added =
            order.hasRam() && next.equals(to)
                ? ram()
                : add(WAYS.get(Math.floorMod(way - path.getFinalFacing(), 6)));
        if (added && !Probes.endsIllegally(path) && fly(to, turns, tried)) {
          return true;
        }
      }
    }
    tried.add(from);
    path = before;
    return false;
  }

  /** A unit goes over bridges and roofs unless told to go inside, whatever the host's default. */
  private void climb() {
    climb(!order.getInside() && !Kinds.hovers(unit));
  }

  private void climb(boolean over) {
    Feature.ROADS.run(
        () -> {
          if (path.getFinalClimbMode() != over) {
            path.addStep(over ? MoveStepType.CLIMB_MODE_ON : MoveStepType.CLIMB_MODE_OFF);
          }
        });
  }

  /** Whether a bridge lies in the next hex, so many hexsides off the way that the unit faces. */
  private boolean isBridge(int turn) {
    Coords next = path.getFinalCoords().translated((path.getFinalFacing() + turn) % 6);
    var hex = game.getBoard().getHex(next);
    return hex != null && hex.containsTerrain(Terrains.BRIDGE);
  }

  private void face(int facing) {
    int right = Math.floorMod(facing - path.getFinalFacing(), 6);
    for (int turn = 0; turn < Math.min(right, 6 - right); turn++) {
      path.addStep(right <= 3 ? MoveStepType.TURN_RIGHT : MoveStepType.TURN_LEFT);
    }
  }

  private boolean isSound() {
    if (isLeaving()) {
      return true;
    }
    return path.isMoveLegal() && path.getStepVector().stream().noneMatch(Moves::isIllegal);
  }

  private static boolean isIllegal(MoveStep step) {
    return step.getMovementType(false) == EntityMovementType.MOVE_ILLEGAL;
  }
}
