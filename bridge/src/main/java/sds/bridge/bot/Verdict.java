package sds.bridge.bot;

import megamek.common.Game;
import megamek.common.Player;

/** How a finished game went for one player. */
final class Verdict {
  private Verdict() {}

  /** "won", "lost" or "drawn". */
  static String of(Game game, Player me) {
    if (game.getVictoryPlayerId() == Player.PLAYER_NONE
        && game.getVictoryTeam() == Player.TEAM_NONE) {
      return "drawn";
    }
    boolean won =
        me != null
            && (me.getTeam() == Player.TEAM_NONE
                ? me.getId() == game.getVictoryPlayerId()
                : me.getTeam() == game.getVictoryTeam());
    return won ? "won" : "lost";
  }
}
