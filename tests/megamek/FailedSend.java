package sds.bridge.server;

import megamek.common.net.connections.AbstractConnection;
import megamek.server.Server;
import sds.bridge.seam.ServerSeam;

/** Loses a connection as a failed send does, while the server is acting on a packet. */
public final class FailedSend {
  private static final long PATIENCE_MILLIS = 10_000;

  private FailedSend() {}

  /** Whether the sender lets go of the connection before the server has finished. */
  public static boolean letsGo(HostedGame game, String player) throws InterruptedException {
    Server server = Server.getServerInstance();
    AbstractConnection connection = server.getConnection(game.lobby().player(player).getId());
    Thread sender =
        new Thread(
            () -> {
              synchronized (connection) {
                connection.close();
              }
            });
    synchronized (ServerSeam.packetLock(server)) {
      sender.start();
      sender.join(PATIENCE_MILLIS);
      return !sender.isAlive();
    }
  }
}
