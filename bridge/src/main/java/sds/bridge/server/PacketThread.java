package sds.bridge.server;

import java.lang.reflect.Field;
import megamek.server.Server;
import org.apache.logging.log4j.LogManager;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;

/** Keeps the thread that acts on a server's packets going after a fault, which would end it. */
@PartOf(Feature.RECOVERY)
public final class PacketThread {
  private PacketThread() {}

  public static void guard(Server server) {
    try {
      Field field = Server.class.getDeclaredField("packetPumpThread");
      field.setAccessible(true);
      ((Thread) field.get(server))
          .setUncaughtExceptionHandler((thread, fault) -> carryOn(server, thread, fault));
    } catch (ReflectiveOperationException moved) {
      throw new IllegalStateException("MegaMek's packet thread cannot be guarded", moved);
    }
  }

  /** Runs the thread's task again on the same thread, which the server can still stop. */
  private static void carryOn(Server server, Thread thread, Throwable first) {
    Throwable fault = first;
    while (true) {
      try {
        report(server, fault);
        thread.run();
        return;
      } catch (RuntimeException | Error next) {
        fault = next;
      }
    }
  }

  /** The fault's own words could name a hidden unit, so the players hear only its kind. */
  private static void report(Server server, Throwable fault) {
    LogManager.getLogger(PacketThread.class).error("The server carries on after a fault", fault);
    Feature.RECOVERY.run(
        () ->
            server.sendServerChat(
                "MegaMek failed to finish an action ("
                    + fault.getClass().getSimpleName()
                    + "). Check that it took effect. If the game does not go on, load a save."));
  }
}
