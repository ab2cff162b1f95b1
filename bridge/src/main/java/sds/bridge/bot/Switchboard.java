package sds.bridge.bot;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import megamek.common.Game;
import megamek.common.event.GameListener;
import megamek.common.event.GameTurnChangeEvent;

/**
 * Stands between the game and BotClient's listener, which would play every turn. It passes on every
 * other event, whatever kinds this version of MegaMek has.
 */
final class Switchboard implements InvocationHandler {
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
    game.addGameListener(
        (GameListener)
            Proxy.newProxyInstance(
                GameListener.class.getClassLoader(),
                new Class<?>[] {GameListener.class},
                new Switchboard(bot, inherited)));
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
    if (method.getDeclaringClass() == Object.class) {
      return method.getName().equals("equals") ? proxy == arguments[0] : method.invoke(this);
    }
    if (arguments[0] instanceof GameTurnChangeEvent
        && bot.claimTurn(((GameTurnChangeEvent) arguments[0]).getPreviousPlayerId())) {
      return null;
    }
    try {
      for (GameListener listener : inherited) {
        method.invoke(listener, arguments);
      }
    } catch (InvocationTargetException failure) {
      throw failure.getCause();
    }
    return null;
  }
}
