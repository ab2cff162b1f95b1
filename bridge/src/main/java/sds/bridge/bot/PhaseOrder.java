package sds.bridge.bot;

import java.util.regex.Pattern;
import megamek.common.enums.GamePhase;

/**
 * Notices a phase that was announced after one that follows it. That happens when a player joins,
 * because the server then ends a phase on a second thread.
 */
final class PhaseOrder {
  private static final Pattern BEFORE_DEPLOYMENT =
      Pattern.compile("VICTORY_SETUP|SET_ARTILLERY_AUTO_?HIT_HEXES|DEPLOY_MINEFIELDS|INITIATIVE");

  private GamePhase lastPlayed;

  /** Whether the phase has no turns, and ends when every player has said done. */
  static boolean awaitsDone(GamePhase phase) {
    return phase.isReport() || phase.isExchange() || phase.isStartingScenario();
  }

  void note(GamePhase announced) {
    if (announced.isLounge()) {
      lastPlayed = null;
    } else if (TurnTaker.handles(announced)) {
      lastPlayed = announced;
    }
  }

  /** The game's latest phase of those in which the bot takes turns, or null. */
  GamePhase lastPlayed() {
    return lastPlayed;
  }

  /** Whether the phase that the bot believes in is out of order, given that a turn has come. */
  boolean isOvertaken(GamePhase believed) {
    if (lastPlayed == null) {
      return false;
    }
    return awaitsDone(believed)
        ? !believed.name().startsWith(lastPlayed.name())
        : lastPlayed.isDeployment() && BEFORE_DEPLOYMENT.matcher(believed.name()).matches();
  }
}
