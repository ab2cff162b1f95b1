package sds.bridge.bot;

import java.util.HashSet;
import java.util.Set;
import java.util.Vector;
import megamek.client.Client;
import megamek.common.Coords;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.actions.EntityAction;
import sds.bridge.encode.Hexes;
import sds.bridge.encode.Strikes;
import sds.bridge.encode.TurnEncoder;
import sds.bridge.feature.Feature;
import sds.bridge.seam.BotSeam;
import sds.bridge.seam.Later;
import sds.wire.v1.Actor;
import sds.wire.v1.DeployOrder;
import sds.wire.v1.Strike;
import sds.wire.v1.StrikeOrder;

/** Checks deployments and strikes against what was offered, and sends them to the server. */
final class Orders {
  private final Client client;
  private final Game game;
  private final TurnEncoder turns;

  Orders(Client client, TurnEncoder turns) {
    this.turns = turns;
    this.client = client;
    game = client.getGame();
  }

  static void check(Actor offered, DeployOrder order) throws Fallback {
    if (!offered.getDeployableList().contains(order.getHex())
        || order.getFacing() < 0
        || order.getFacing() > 5) {
      throw Fallback.illegal("it deploys where the unit may not");
    }
  }

  void deploy(Entity unit, DeployOrder order) {
    turns.triedBy(unit).add(order.getHex());
    Coords hex = Hexes.decode(order.getHex());
    BotSeam.deploy(
        client, unit.getId(), hex, order.getFacing(), TurnEncoder.elevation(game, unit, hex));
  }

  void strike(Entity unit, Actor offered, StrikeOrder order) throws Fallback {
    Set<String> kinds = new HashSet<>();
    for (Strike strike : order.getStrikesList()) {
      if (offered.getStrikesList().stream().noneMatch(option -> isSame(option, strike))) {
        throw Fallback.illegal("it has a strike that was not offered");
      }
      if (!kinds.add(strike.getKind()) || (order.getStrikesCount() > 1 && !isPair(order))) {
        throw Fallback.illegal("only two punches, or two brushes, go together");
      }
      if (strike.getTarget() != order.getStrikes(0).getTarget()) {
        throw Fallback.illegal("two punches must have one target");
      }
    }
    Vector<EntityAction> actions = new Vector<>();
    if (order.getStrikesCount() == 1) {
      actions.add(Strikes.attack(game, unit, order.getStrikes(0)));
    } else if (order.getStrikesCount() == 2) {
      actions.add(Strikes.withBothArms(unit, order.getStrikes(0)));
    }
    client.sendAttackData(unit.getId(), actions);
  }

  /** Answers a turn by doing as little as the rules allow; false if not even that can be sent. */
  boolean pass(Entity unit) {
    if (Arrivals.isDue(game, unit)) {
      return !Later.isOnAnotherBoard(unit) && Feature.DEPLOYMENT.run(() -> deployAnywhere(unit));
    } else if (game.getPhase().isMovement()) {
      client.moveEntity(unit.getId(), BotSeam.startPath(game, unit, false));
    } else {
      client.sendAttackData(unit.getId(), new Vector<>());
    }
    return true;
  }

  private void deployAnywhere(Entity unit) {
    DeployOrder order = Arrivals.anywhere(game, unit, turns.triedBy(unit)).orElse(null);
    if (order == null) {
      // The one answer that the server takes for a unit with nowhere to stand.
      client.sendDeleteEntity(unit.getId());
    } else if (BotSeam.walksOn(game, unit)) {
      turns.triedBy(unit).add(order.getHex());
      Arrivals.place(game, unit, order);
      client.moveEntity(unit.getId(), BotSeam.startPath(game, unit, true));
      Arrivals.lift(unit);
    } else {
      deploy(unit, order);
    }
  }

  private static boolean isPair(StrikeOrder order) {
    return order.getStrikesList().stream().allMatch(strike -> strike.getKind().startsWith("punch"))
        || order.getStrikesList().stream().allMatch(strike -> strike.getKind().startsWith("brush"));
  }

  private static boolean isSame(Strike one, Strike other) {
    return one.getKind().equals(other.getKind())
        && one.getTarget() == other.getTarget()
        && one.getClub() == other.getClub();
  }
}
