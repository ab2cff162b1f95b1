package sds.bridge.bot;

import java.util.ArrayList;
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
import sds.bridge.encode.Hexes;
import sds.bridge.encode.Kinds;
import sds.bridge.feature.Feature;
import sds.bridge.seam.BotSeam;
import sds.wire.v1.MoveOrder;
import sds.wire.v1.Rejection;

/** Turns a move order into MegaMek's path, and judges it. MegaMek would cut it short in silence. */
final class Moves {
  private static final int MOST_STEPS = 200;
  private static final int HALF_TURN = 3;
  private static final String SEARCHLIGHT = "searchlight";
  private static final Set<String> STEPS =
      Set.of(
          "forward",
          "backward",
          "left",
          "right",
          "stand",
          "flee",
          "eject",
          "unjam",
          "up",
          "down",
          "shake",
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
    if (order.getStepsCount() > MOST_STEPS || !STEPS.containsAll(order.getStepsList())) {
      throw Fallback.illegal("it has unknown steps, or too many");
    }
    if (order.getFacing() < 0 || order.getFacing() > 5) {
      throw Fallback.illegal("there is no such facing");
    }
    path = BotSeam.startPath(game, unit, walkingOn);
    legal = build() && Manoeuvres.finish(game, path, order) && isSound();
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
    climb();
    for (String step : order.getStepsList()) {
      if (order.getInside() && (step.equals("forward") || step.equals("backward"))) {
        climb(isBridge(step.equals("forward") ? 0 : HALF_TURN));
      }
      boolean last = legalSteps == order.getStepsCount() - 1;
      if (!(last && order.hasRam() ? step.equals("forward") && ram() : add(step))
          || !game.getBoard().contains(path.getFinalCoords())
          || isIllegal(path.getLastStep())) {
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
    } else if (step.equals("up") || step.equals("down")) {
      return Feature.FLIGHT.run(
          () -> path.addStep(step.equals("up") ? MoveStepType.UP : MoveStepType.DOWN));
    }
    path.addStep(
        Map.of(
                "forward", MoveStepType.FORWARDS,
                "backward", MoveStepType.BACKWARDS,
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
    path = BotSeam.shortestPath(game, path, destination);
    return path != null;
  }

  private boolean jump(Coords destination) {
    List<Coords> flight = new ArrayList<>();
    int ceiling =
        game.getBoard().getHex(unit.getPosition()).getLevel()
            + unit.getElevation()
            + unit.getJumpMP();
    if (unit.getPosition().distance(destination) > unit.getJumpMP()
        || !fly(unit.getPosition(), destination, ceiling, flight, new HashSet<>())) {
      return false;
    }
    path.addStep(MoveStepType.START_JUMP);
    climb();
    for (Coords hex : flight) {
      face(path.getFinalCoords().direction(hex));
      if (order.hasRam() && hex.equals(destination)) {
        return ram();
      }
      path.addStep(MoveStepType.FORWARDS);
    }
    face(order.getFacing());
    return true;
  }

  /** Finds one of the shortest lines of flight that nothing tall stands in. */
  private boolean fly(Coords from, Coords to, int ceiling, List<Coords> flight, Set<Coords> tried) {
    if (from.equals(to)) {
      return true;
    }
    int ahead = from.direction(to);
    for (int turn : new int[] {0, 1, 5}) {
      Coords next = from.translated((ahead + turn) % 6);
      if (next.distance(to) < from.distance(to) && tried.add(next) && isClear(next, ceiling)) {
        flight.add(next);
        if (fly(next, to, ceiling, flight, tried)) {
          return true;
        }
        flight.remove(flight.size() - 1);
      }
    }
    return false;
  }

  private boolean isClear(Coords coords, int ceiling) {
    var hex = game.getBoard().getHex(coords);
    return hex != null
        && hex.getLevel() + Math.max(0, hex.terrainLevel(Terrains.BLDG_ELEV)) <= ceiling;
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
