package sds.agent;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.util.function.Function;

/**
 * The Java agent that puts SDS inside MegaMek or MekHQ. Only this package is on the program's class
 * path. The rest of SDS, with its libraries, is behind a class loader of its own.
 */
public final class Agent {
  private static volatile Function<Object[], Object> bots;

  private Agent() {}

  /** Runs before the program does. A failure here leaves the program as it is. */
  @SuppressWarnings("unchecked")
  public static void premain(String ignored, Instrumentation instrumentation) {
    if (Boolean.getBoolean("sds.agent.trial")) {
      Trial.report();
      return;
    }
    try {
      OwnFirstLoader loader = new OwnFirstLoader();
      for (String entry : System.getProperty("sds.agent.classpath").split(File.pathSeparator)) {
        loader.add(entry);
      }
      bots =
          (Function<Object[], Object>)
              loader
                  .loadClass("sds.agent.inside.Session")
                  .getMethod("open", Instrumentation.class)
                  .invoke(null, instrumentation);
    } catch (Exception | LinkageError failure) {
      failure.printStackTrace();
      System.out.println("sds gateway failed");
    }
  }

  /** What the program calls in place of {@code new Princess(name, host, port)}. */
  public static Object bot(String name, String host, int port) {
    return bots.apply(new Object[] {name, host, port});
  }
}
