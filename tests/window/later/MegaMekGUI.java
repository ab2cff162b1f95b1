package sds.agent.inside;

import java.lang.reflect.Method;

/** Asks the agent, from the two methods that are called connectBot, who the bot is for. */
public final class MegaMekGUI {
  private MegaMekGUI() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    System.out.println("menu: " + connectBot());
    System.out.println("lobby: " + Lobby.connectBot());
  }

  private static Object connectBot() throws ReflectiveOperationException {
    return isForWindowOfItsOwn();
  }

  private static Object isForWindowOfItsOwn() throws ReflectiveOperationException {
    Method question = Session.class.getDeclaredMethod("isForWindowOfItsOwn");
    question.setAccessible(true);
    return question.invoke(null);
  }

  private static final class Lobby {
    static Object connectBot() throws ReflectiveOperationException {
      return isForWindowOfItsOwn();
    }
  }
}
