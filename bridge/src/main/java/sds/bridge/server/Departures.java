package sds.bridge.server;

import java.lang.reflect.Field;
import megamek.common.net.connections.AbstractConnection;
import megamek.common.net.events.ConnectedEvent;
import megamek.common.net.events.DisconnectedEvent;
import megamek.common.net.events.PacketReceivedEvent;
import megamek.common.net.listeners.ConnectionListener;
import megamek.server.Server;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;
import sds.bridge.seam.ServerSeam;

/**
 * Keeps a lost connection from deadlocking the server. A send that fails reports the loss with the
 * connection locked, and then wants the packet lock; the packet queue takes the two the other way
 * round. Such a report is made from a thread that holds neither.
 */
@PartOf(Feature.PARTING)
public final class Departures extends ConnectionListener {
  private final ConnectionListener server;
  private final Object packetLock;

  private Departures(ConnectionListener server, Object packetLock) {
    this.server = server;
    this.packetLock = packetLock;
  }

  /** Guards a server against the loss of any connection that is made from now on. */
  public static void guard(Server server) {
    try {
      Field listener = Server.class.getDeclaredField("connectionListener");
      listener.setAccessible(true);
      ConnectionListener own = (ConnectionListener) listener.get(server);
      if (!(own instanceof Departures)) {
        listener.set(server, new Departures(own, ServerSeam.packetLock(server)));
      }
    } catch (ReflectiveOperationException moved) {
      throw new IllegalStateException("MegaMek's server cannot be guarded", moved);
    }
  }

  @Override
  public void connected(ConnectedEvent event) {
    server.connected(event);
  }

  @Override
  public void packetReceived(PacketReceivedEvent event) {
    server.packetReceived(event);
  }

  @Override
  public void disconnected(DisconnectedEvent event) {
    AbstractConnection connection = event.getConnection();
    if (Thread.holdsLock(connection) && !Thread.holdsLock(packetLock)) {
      // Named as MegaMek names a connection's thread, so that closing the server waits for it.
      new Thread(() -> server.disconnected(event), "Connection " + connection.getId()).start();
    } else {
      server.disconnected(event);
    }
  }
}
