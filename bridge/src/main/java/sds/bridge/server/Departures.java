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

/**
 * Keeps a player's coming or going from stopping the server. MegaMek changes its players and their
 * units for these without the packet lock, and so under the packet thread's feet.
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
        listener.set(server, new Departures(own, ServerInternals.packetLock(server)));
      }
    } catch (ReflectiveOperationException moved) {
      throw new IllegalStateException("MegaMek's server cannot be guarded", moved);
    }
  }

  @Override
  public void connected(ConnectedEvent event) {
    server.connected(event);
  }

  /** Only a joiner may wait: the lock can be held until a seated player has answered a question. */
  @Override
  public void packetReceived(PacketReceivedEvent event) {
    if (event.getPacket().getCommand().name().equals("CLIENT_NAME")) {
      synchronized (packetLock) {
        server.packetReceived(event);
      }
    } else {
      server.packetReceived(event);
    }
  }

  /**
   * A send that fails reports the loss at once. Its thread may be in the middle of a packet, or
   * hold the connection that the packet thread wants next, so the report is left to another.
   */
  @Override
  public void disconnected(DisconnectedEvent event) {
    AbstractConnection connection = event.getConnection();
    if (Thread.holdsLock(connection) || Thread.holdsLock(packetLock)) {
      // Named as MegaMek names a connection's thread, so that closing the server waits for it.
      new Thread(() -> disconnected(event), "Connection " + connection.getId()).start();
    } else {
      synchronized (packetLock) {
        server.disconnected(event);
      }
    }
  }
}
