package sds.bridge.server;

import java.lang.reflect.Field;
import java.util.Queue;
import megamek.server.Server;

/** Reaches the private fields of MegaMek's server. */
public final class ServerInternals {
  private ServerInternals() {}

  /** The lock that the server holds while it acts on a packet. */
  public static Object packetLock(Server server) {
    return field(server, "serverLock");
  }

  public static void wakePacketQueue(Server server) {
    Queue<?> queue = (Queue<?>) field(server, "packetQueue");
    synchronized (queue) {
      if (!queue.isEmpty()) {
        queue.notifyAll();
      }
    }
  }

  private static Object field(Server server, String name) {
    try {
      Field field = Server.class.getDeclaredField(name);
      field.setAccessible(true);
      return field.get(server);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("MegaMek's server has no " + name + ".", e);
    }
  }
}
