package sds.bridge.server;

import java.util.concurrent.atomic.AtomicBoolean;
import megamek.common.event.GameEntityNewEvent;
import megamek.common.event.GameListenerAdapter;
import megamek.common.net.connections.AbstractConnection;
import megamek.server.Server;
import sds.bridge.server.ServerInternals;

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
    synchronized (ServerInternals.packetLock(server)) {
      sender.start();
      sender.join(PATIENCE_MILLIS);
      return !sender.isAlive();
    }
  }

  /** Has a player's connection lost while the server is adding the next unit. */
  public static void cutAtNextUnit(HostedGame game, String player) {
    AbstractConnection connection =
        Server.getServerInstance().getConnection(game.lobby().player(player).getId());
    AtomicBoolean due = new AtomicBoolean(true);
    game.game()
        .addGameListener(
            new GameListenerAdapter() {
              @Override
              public void gameEntityNew(GameEntityNewEvent event) {
                if (due.getAndSet(false)) {
                  connection.close();
                }
              }
            });
  }
}
