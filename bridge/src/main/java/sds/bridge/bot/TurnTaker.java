package sds.bridge.bot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.GameTurn;
import megamek.common.GameTurn.CounterGrappleTurn;
import megamek.common.GameTurn.TriggerAPPodTurn;
import megamek.common.GameTurn.TriggerBPodTurn;
import megamek.common.enums.GamePhase;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** Sees that each of the bot's turns is answered once, and that the server has heard. */
final class TurnTaker {
  private static final Logger LOG = LogManager.getLogger(TurnTaker.class);

  /** After so many, the unit is put down anywhere that has not been tried. */
  private static final int MOST_REFUSALS = 3;

  private final SdsBot bot;
  private final Game game;
  private final TurnPlayer player;
  private final long patienceNanos;

  /** The index of the turn that was answered and that the server has not yet closed, or -1. */
  private int answeredTurn = -1;

  private int answeredUnit = Entity.NONE;
  private long answeredAt;
  private int refusals;

  /** Whether the server has been asked to show that it has read the order. */
  private boolean receiptAsked;

  TurnTaker(SdsBot bot, TurnPlayer player, BotOptions options) {
    this.bot = bot;
    this.player = player;
    game = bot.getGame();
    patienceNanos = options.deadline.toNanos();
  }

  /** Whether turns of this phase are answered here. BotClient answers the mere formalities. */
  static boolean handles(GamePhase phase) {
    return TurnPlayer.phaseOf(phase) != null;
  }

  void newPhase() {
    answeredTurn = -1;
    answeredUnit = Entity.NONE;
    refusals = 0;
    receiptAsked = false;
  }

  void onTurn(int previousPlayer) {
    // In a simultaneous phase every player's move announces a turn.
    boolean closed =
        game.getPhase().isSimultaneous(game)
            ? previousPlayer == bot.getLocalPlayerNumber()
            : game.getTurnIndex() != answeredTurn;
    if (closed || (answeredUnit != Entity.NONE && unheard() == null)) {
      newPhase();
    }
    if (answeredTurn < 0 && bot.isMyTurn()) {
      answer(bot.getMyTurn());
    } else if (!game.getPhase().isSimultaneous(game) && unheard() != null) {
      if (Arrivals.isDue(game, unheard())) {
        deployAgain(unheard());
      } else if (++refusals <= MOST_REFUSALS) {
        answeredAt -= patienceNanos; // the newest servers hand back a move that they refuse
      }
    }
  }

  /**
   * The server hands the turn back when it refuses a deployment. The same unit tries again, so that
   * if the turn was repeated for another reason, the second order is merely dropped.
   */
  private void deployAgain(Entity unit) {
    LOG.info("The server has refused to deploy {} there", unit.getShortName());
    try {
      if (++refusals > MOST_REFUSALS) {
        player.pass(unit);
      } else {
        player.play(List.of(unit));
      }
    } finally {
      noteAnswer();
    }
  }

  /**
   * The server drops an order that it dislikes and never asks again. Passing frees the game. But a
   * paused or busy server has not read the order yet, so the bot first says that it is not done.
   * That waits in the same queue, and is echoed when its turn comes.
   */
  void onSilence() {
    Entity unit = unheard();
    if (unit == null || System.nanoTime() - answeredAt <= patienceNanos) {
      return;
    }
    if (!receiptAsked) {
      receiptAsked = true;
      bot.sendDone(false);
    } else if (!bot.awaitsEcho()) {
      LOG.warn("The server has not taken the order for {}; passing", unit.getShortName());
      noteAnswer();
      player.pass(unit);
    }
  }

  private void noteAnswer() {
    answeredAt = System.nanoTime();
    receiptAsked = false;
  }

  private void answer(GameTurn turn) {
    if (bot.canUnloadStranded()) {
      answeredTurn = game.getTurnIndex();
      bot.sendUnloadStranded(bot.getStrandedEntities());
      return;
    }
    List<Entity> units = new ArrayList<>();
    for (Entity unit : game.getEntitiesVector()) {
      if (turn.isValidEntity(unit, game)
          && (!game.getPhase().isDeployment() || unit.shouldDeploy(game.getRoundCount()))) {
        units.add(unit);
      }
    }
    if (units.isEmpty()) {
      return;
    }
    units.sort(Comparator.comparingInt(Entity::getId));
    answeredTurn = game.getTurnIndex();
    answeredUnit = units.get(0).getId();
    try {
      List<Entity> meant = Arrivals.meant(game, units);
      if (isPrompt(turn) || meant.isEmpty()) {
        player.pass(units.get(0));
      } else {
        answeredUnit = player.play(meant).getId();
      }
    } finally {
      noteAnswer();
    }
  }

  /** The unit that was given an order and still has its turn, or null. */
  private Entity unheard() {
    Entity unit = game.getEntity(answeredUnit);
    return unit != null && bot.isMyTurn() && bot.getMyTurn().isValidEntity(unit, game)
        ? unit
        : null;
  }

  /** Whether a turn only asks if a unit sets off a pod or resists a grapple. */
  private static boolean isPrompt(GameTurn turn) {
    return turn instanceof TriggerAPPodTurn
        || turn instanceof TriggerBPodTurn
        || turn instanceof CounterGrappleTurn;
  }
}
