package sds.bridge.encode;

import java.util.ArrayList;
import java.util.List;
import megamek.common.Game;
import megamek.common.GameTurn;
import megamek.common.Player;
import sds.bridge.seam.ServerSeam;

/** Names the player who takes each turn that is left in the phase. */
final class TurnQueue {
  private TurnQueue() {}

  /** Under double blind it is empty, since it would give away how many units an enemy has. */
  static List<String> of(View view) {
    Game game = view.game();
    List<String> names = new ArrayList<>();
    if (view.isDoubleBlind() || !game.getPhase().hasTurns()) {
      return names;
    }
    List<GameTurn> turns = game.getTurnVector();
    for (int index = Math.max(0, game.getTurnIndex()); index < turns.size(); index++) {
      for (Player player : ServerSeam.players(game)) {
        if (turns.get(index).isValid(player.getId(), game)) {
          names.add(player.getName());
        }
      }
    }
    return names;
  }
}
