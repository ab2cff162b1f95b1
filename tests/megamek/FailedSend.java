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

  /** Whether a loss that is reported in the middle of a packet leaves the players as they were. */
  public static boolean waitsForThePacket(HostedGame game, String player) {
    int id = game.lobby().player(player).getId();
    Server server = Server.getServerInstance();
    synchronized (ServerSeam.packetLock(server)) {
      server.getConnection(id).close();
      return game.game().getPlayer(id) != null;
    }
  }
}
