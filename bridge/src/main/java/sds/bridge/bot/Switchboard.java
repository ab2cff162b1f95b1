package sds.bridge.bot;

import java.util.ArrayList;
import java.util.List;
import megamek.common.Game;
import megamek.common.event.GameCFREvent;
import megamek.common.event.GameListener;
import megamek.common.event.GameListenerAdapter;
import megamek.common.event.GamePhaseChangeEvent;
import megamek.common.event.GamePlayerChatEvent;
import megamek.common.event.GameReportEvent;
import megamek.common.event.GameTurnChangeEvent;
import sds.bridge.feature.Feature;

/** Stands between the game and BotClient's listener, which would play every turn. */
final class Switchboard extends GameListenerAdapter {
  private final SdsBot bot;
  private final List<GameListener> inherited;

  private Switchboard(SdsBot bot, List<GameListener> inherited) {
    this.bot = bot;
    this.inherited = inherited;
  }

  static void install(SdsBot bot) {
    Game game = bot.getGame();
    List<GameListener> inherited = new ArrayList<>(game.getGameListeners());
    inherited.forEach(game::removeGameListener);
    game.addGameListener(new Switchboard(bot, inherited));
  }

  @Override
  public void gameTurnChange(GameTurnChangeEvent event) {
    if (!bot.claimTurn(event.getPreviousPlayerId())) {
      inherited.forEach(listener -> listener.gameTurnChange(event));
    }
  }

  @Override
  public void gamePhaseChange(GamePhaseChangeEvent event) {
    inherited.forEach(listener -> listener.gamePhaseChange(event));
  }

  @Override
  public void gamePlayerChat(GamePlayerChatEvent event) {
    inherited.forEach(listener -> listener.gamePlayerChat(event));
  }

  @Override
  public void gameReport(GameReportEvent event) {
    inherited.forEach(listener -> listener.gameReport(event));
  }

  @Override
  public void gameClientFeedbackRequest(GameCFREvent event) {
    Feature.STAND_IN.run(() -> bot.initialize());
    inherited.forEach(listener -> listener.gameClientFeedbackRequest(event));
  }
}
