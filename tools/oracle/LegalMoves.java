package sds.bridge.bot;

import com.google.protobuf.InvalidProtocolBufferException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import megamek.common.Coords;
import megamek.common.Entity;
import megamek.common.EntityMovementMode;
import megamek.common.Game;
import megamek.common.Hex;
import megamek.common.Mech;
import megamek.common.MovePath;
import sds.bridge.encode.Kinds;
import megamek.common.MovePath.MoveStepType;
import megamek.common.MoveStep;
import megamek.common.Player;
import megamek.common.Terrains;
import sds.bridge.encode.BattleEncoder;
import sds.bridge.encode.Probes;
import sds.bridge.encode.View;
import sds.wire.v1.Mission;
import sds.wire.v1.MoveOrder;

/**
 * Finds where a unit can end its move, by having MegaMek judge every step from every place.
 * MegaMek's own path finders leave out many legal paths. An end is written "hex facing elevation
 * gait".
 */
public final class LegalMoves {
  private static final int HIGHEST_LEVEL = 7;

  /** The steps into another hex, by the hexsides that it lies to the right of straight ahead. */
  private static final List<MoveStepType> WAYS =
      List.of(
          MoveStepType.FORWARDS,
          MoveStepType.LATERAL_RIGHT,
          MoveStepType.LATERAL_LEFT_BACKWARDS,
          MoveStepType.BACKWARDS,
          MoveStepType.LATERAL_RIGHT_BACKWARDS,
          MoveStepType.LATERAL_LEFT);

  private final Game game;
  private final Entity unit;
  private final boolean flies;
  private final boolean troops;
  private final boolean hasBooster;

  public LegalMoves(Game game, Entity unit) {
    this.game = game;
    this.unit = unit;
    flies = unit.getMovementMode().isVTOL() || unit.getMovementMode().isWiGE();
    troops = Kinds.isTroops(unit);
    hasBooster = unit.getJumpType() == Mech.JUMP_BOOSTER;
  }

  /** What the bridge tells a service that plays these kinds of unit, as a serialised Battle. */
  public static byte[] battle(Game game, Player player, List<String> plays) {
    BattleEncoder encoder = new BattleEncoder();
    encoder.capabilities().adopt(plays);
    return encoder
        .encode(new View(game, player), Mission.getDefaultInstance(), enemy -> false)
        .toByteArray();
  }

  /** Every end, a line each. A flier changes height only before it sets off. */
  public String all() {
    return search(false, Set.of());
  }

  /**
   * The ends of the plain paths: those that keep out of some hexes, stay on the ground floor, take
   * bridges by their roads, take cliffs only on a Mek's legs, and change height only to take off or to come downstairs.
   */
  public String plain(List<String> shunned) {
    return search(true, new HashSet<>(shunned));
  }

  /** Where the bridge's path for an order ends, or the empty string if MegaMek refuses it. */
  public String endOf(byte[] order) throws InvalidProtocolBufferException, Fallback {
    Moves move = new Moves(game, unit, MoveOrder.parseFrom(order), false);
    Probes.forgetJump(unit);
    return move.isLegal() ? end(move.path()) : "";
  }

  private String search(boolean plain, Set<String> shunned) {
    Set<String> ends = new TreeSet<>(List.of(end(new MovePath(game, unit))));
    spread(new MovePath(game, unit), plain, shunned, ends);
    if (unit.getJumpMP() > 0) {
      spread(new MovePath(game, unit).addStep(MoveStepType.START_JUMP), plain, shunned, ends);
      Probes.forgetJump(unit);
    }
    return String.join("\n", ends);
  }

  private void spread(MovePath start, boolean plain, Set<String> shunned, Set<String> ends) {
    PriorityQueue<MovePath> queue =
        new PriorityQueue<>(
            Comparator.comparing(MovePath::getMpUsed).thenComparing(MovePath::length));
    Set<List<Object>> seen = new HashSet<>();
    queue.add(start);
    while (!queue.isEmpty()) {
      MovePath path = queue.poll();
      if (path != start && !seen.add(state(path))) {
        continue;
      }
      if (path != start && path.isMoveLegal()) {
        ends.add(end(path));
      }
      for (MovePath next : successors(path)) {
        if (!Probes.endsIllegally(next) && (!plain || isPlain(path, next, shunned))) {
          queue.add(next);
        }
      }
    }
  }

  private List<MovePath> successors(MovePath path) {
    List<MoveStepType> inPlace =
        new ArrayList<>(List.of(MoveStepType.TURN_LEFT, MoveStepType.TURN_RIGHT));
    if (path.getFinalProne() || path.getFinalHullDown()) {
      inPlace.add(MoveStepType.GET_UP);
    }
    Hex here = game.getBoard().getHex(path.getFinalCoords());
    if (!path.isJumping() && path.getFinalCoords().equals(unit.getPosition())) {
      inPlace.add(MoveStepType.DOWN);
      if (here.getLevel() + path.getFinalElevation() < HIGHEST_LEVEL) {
        inPlace.add(MoveStepType.UP);
      }
    }
    List<MovePath> next = new ArrayList<>();
    // A superheavy Mek may do nothing in a building's hex while it is set to climb.
    boolean wades = unit.isSuperHeavy() && here.containsTerrain(Terrains.BUILDING);
    inPlace.forEach(step -> next.add((wades ? climbing(path, false) : path.clone()).addStep(step)));
    boolean shifts = path.isJumping() ? hasBooster : path.canShift();
    for (int way = 0; way < WAYS.size(); way++) {
      MoveStepType step = WAYS.get(way);
      Hex there =
          game.getBoard().getHex(path.getFinalCoords().translated((path.getFinalFacing() + way) % 6));
      if (there != null && (shifts || way == 0 || (way == 3 && !path.isJumping()))) {
        next.add(climbing(path, !flies).addStep(step));
        if (!flies && !path.isJumping() && (isBuiltOn(here) || isBuiltOn(there))) {
          next.add(climbing(path, false).addStep(step));
        }
      }
    }
    return next;
  }

  private static MovePath climbing(MovePath path, boolean over) {
    MoveStepType change = over ? MoveStepType.CLIMB_MODE_ON : MoveStepType.CLIMB_MODE_OFF;
    return path.getFinalClimbMode() == over ? path.clone() : path.clone().addStep(change);
  }

  private static boolean isBuiltOn(Hex hex) {
    return hex.containsAnyTerrainOf(Terrains.BUILDING, Terrains.BRIDGE);
  }

  private boolean isPlain(MovePath before, MovePath path, Set<String> shunned) {
    MoveStep step = path.getLastStep();
    Coords from = before.getFinalCoords();
    Hex here = game.getBoard().getHex(from);
    Hex there = game.getBoard().getHex(step.getPosition());
    if (step.getType() == MoveStepType.UP) {
      return flies && before.length() == 0 && unit.getElevation() == 0;
    } else if (step.getType() == MoveStepType.DOWN) {
      return troops && !flies && there.containsTerrain(Terrains.BUILDING) && step.getElevation() >= 0;
    } else if (path.isJumping() || from.equals(step.getPosition())) {
      return true;
    } else if (shunned.contains(step.getPosition().getBoardNum())) {
      return false;
    } else if (here.getLevel() != there.getLevel()
        && (here.hasCliffTopTowards(there) || there.hasCliffTopTowards(here))
        && unit.getMaxElevationChange() != 2
        && !unit.getMovementMode().isVTOL()) {
      return false;
    } else if (flies) {
      boolean aloft = unit.getElevation() > 0 || path.contains(MoveStepType.UP);
      int obstacles = troops ? Math.max(0, there.terrainLevel(Terrains.BLDG_ELEV)) : there.maxTerrainFeatureElevation(false);
      return aloft ? step.getElevation() > obstacles : step.getElevation() == 0 && !isBuiltOn(there);
    } else if (there.containsTerrain(Terrains.BRIDGE)) {
      return step.isPavementStep() && step.climbMode();
    } else if (here.containsTerrain(Terrains.BRIDGE) && there.depth() > 0) {
      return !troops;
    } else if (here.containsTerrain(Terrains.BUILDING) && before.getFinalElevation() > 0) {
      return !there.containsTerrain(Terrains.BUILDING)
          && before.getFinalElevation() == here.terrainLevel(Terrains.BLDG_ELEV)
          && !troops;
    }
    boolean indoors =
        here.containsTerrain(Terrains.BUILDING) || there.containsTerrain(Terrains.BUILDING);
    return !indoors || (step.getElevation() == 0 && here.getLevel() == there.getLevel());
  }

  /** All that decides how a path may go on, but for the points that it has spent. */
  private List<Object> state(MovePath path) {
    MoveStep step = path.getLastStep();
    boolean tripod = unit.getMovementMode() == EntityMovementMode.TRIPOD;
    return List.of(
        end(path),
        step.getElevation(),
        step.isProne(),
        mustWalk(step),
        step.isOnlyPavement(),
        step.isHasJustStood(),
        path.contains(MoveStepType.UP),
        tripod && step.isTurning(),
        unit.getMovementMode().isWiGE() ? Math.min(path.getHexesMoved(), 5) : 0);
  }

  private static Object mustWalk(MoveStep step) {
    try {
      var flag = MoveStep.class.getDeclaredField("isRunProhibited");
      flag.setAccessible(true);
      return flag.get(step);
    } catch (ReflectiveOperationException missing) {
      throw new IllegalStateException(missing);
    }
  }

  private String end(MovePath path) {
    String type = path.getLastStepMovementType().name();
    String gait = path.isJumping() ? "jump" : type.endsWith("RUN") ? "run" : "walk";
    Hex hex = game.getBoard().getHex(path.getFinalCoords());
    int elevation =
        path.automaticWiGELanding(true)
            ? Math.max(0, hex.terrainLevel(Terrains.BLDG_ELEV))
            : path.getFinalElevation();
    return String.join(
        " ", path.getFinalCoords().getBoardNum(), "" + path.getFinalFacing(), "" + elevation, gait);
  }
}
