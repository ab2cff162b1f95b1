package sds.bridge.bot;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import megamek.common.Coords;
import megamek.common.Entity;
import megamek.common.Game;
import sds.bridge.encode.Hexes;
import sds.bridge.encode.TurnEncoder;
import sds.bridge.encode.View;
import sds.bridge.seam.BotSeam;
import sds.bridge.seam.Later;
import sds.wire.v1.ActivateRequest;
import sds.wire.v1.DeployOrder;
import sds.wire.v1.Hex;
import sds.wire.v1.Mobility;
import sds.wire.v1.Unit;

/**
 * Brings units onto the board. To plan the move of one that walks on, a client stands its own copy
 * in the hex of entry.
 */
public final class Arrivals {
  private Arrivals() {}

  /** Whether the turn in hand would bring this unit onto the board. */
  static boolean isDue(Game game, Entity unit) {
    return game.getPhase().isDeployment() || BotSeam.walksOn(game, unit);
  }

  /**
   * The units, of those that the server would take, that a turn is meant for; perhaps none. It
   * counts a deployment turn only for a unit that cannot walk on, and would let any walk on early.
   */
  static List<Entity> meant(Game game, List<Entity> units) {
    if (game.getPhase().isDeployment()) {
      List<Entity> unable =
          units.stream().filter(unit -> !Later.mayWalkOn(game, unit)).collect(Collectors.toList());
      return unable.isEmpty() ? units : unable;
    } else if (game.getPhase().isMovement()) {
      return units.stream()
          .filter(unit -> unit.isDeployed() || (View.isAfoot(unit) && Later.mayWalkOn(game, unit)))
          .collect(Collectors.toList());
    }
    return units;
  }

  /** Some legal hex that has not been refused, facing the middle of the board. */
  static Optional<DeployOrder> anywhere(Game game, Entity unit, Set<Hex> refused) {
    List<Hex> hexes = TurnEncoder.deployable(game, unit, refused);
    if (hexes.isEmpty()) {
      return Optional.empty();
    }
    Hex hex = hexes.get(hexes.size() / 2);
    Coords middle = new Coords(game.getBoard().getWidth() / 2, game.getBoard().getHeight() / 2);
    int facing = Hexes.decode(hex).direction(middle);
    return Optional.of(DeployOrder.newBuilder().setHex(hex).setFacing(facing).build());
  }

  /** Some legal hex, facing the middle of the board. */
  public static Optional<DeployOrder> anywhere(Game game, Entity unit) {
    return anywhere(game, unit, Set.of());
  }

  /** Puts this client's copy of a unit where it is to walk on. */
  public static void place(Game game, Entity unit, DeployOrder order) {
    Coords hex = Hexes.decode(order.getHex());
    unit.setElevation(TurnEncoder.elevation(game, unit, hex));
    unit.setPosition(hex);
    Later.putOnMainBoard(unit);
    unit.setFacing(order.getFacing());
    unit.setSecondaryFacing(order.getFacing());
    unit.setDeployed(true);
  }

  /** Undoes {@link #place}. If the server takes the move, it sends the unit afresh. */
  static void lift(Entity unit) {
    unit.setPosition(null);
    unit.setDeployed(false);
  }

  /** A request in which a placed unit has only the movement that entering its hex leaves it. */
  static ActivateRequest afterEntering(Game game, Entity unit, ActivateRequest request) {
    int cost = BotSeam.startPath(game, unit, true).getMpUsed();
    ActivateRequest.Builder slowed = request.toBuilder();
    for (Unit.Builder each : slowed.getBattleBuilder().getUnitsBuilderList()) {
      if (each.getId() == unit.getId()) {
        Mobility.Builder mobility = each.getMobilityBuilder();
        mobility
            .setWalk(Math.max(0, mobility.getWalk() - cost))
            .setRun(Math.max(0, mobility.getRun() - cost))
            .setJump(Math.max(0, mobility.getJump() - cost));
      }
    }
    return slowed.build();
  }
}
