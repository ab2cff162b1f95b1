package sds.bridge.seam;

import megamek.common.net.connections.AbstractConnection;
import megamek.common.net.events.ConnectedEvent;
import megamek.common.net.events.DisconnectedEvent;
import megamek.common.net.events.PacketReceivedEvent;
import megamek.common.net.listeners.ConnectionListener;

/**
 * Keeps a lost connection from deadlocking the server. A send that fails reports the loss with the
 * connection locked, and then wants the packet lock; the packet queue takes the two the other way
 * round. Such a report is made from a thread that holds neither.
 */
final class Departures extends ConnectionListener {
  private final ConnectionListener server;
  private final Object packetLock;

  Departures(ConnectionListener server, Object packetLock) {
    this.server = server;
    this.packetLock = packetLock;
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
