package sds.bridge.server;

import com.google.gson.Gson;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Timer;
import java.util.TimerTask;
import megamek.MMConstants;
import megamek.common.Game;
import megamek.common.event.GameListenerAdapter;
import megamek.common.event.GamePhaseChangeEvent;
import megamek.server.GameManager;
import megamek.server.Server;
import sds.bridge.feature.Feature;

/** A running MegaMek server, with the clients that this JVM has seated at it. */
public final class HostedGame {
  private static final long NUDGE_MILLIS = 25;
  private static final long CLOSING_MILLIS = 2000;

  private final GameManager manager;
  private final Server server;
  private final Object lock;
  private final Seats seats;
  private final Lobby lobby;
  private final Timer nudger = new Timer("Packet nudge", true);

  /** The game as it ended. MegaMek clears it as soon as its players have left. */
  private volatile Map<String, Object> ending;

  HostedGame(String address, int port, String password, String managerClass, boolean nudging)
      throws IOException, ReflectiveOperationException {
    manager =
        managerClass.isEmpty()
            ? new GameManager()
            : Class.forName(managerClass)
                .asSubclass(GameManager.class)
                .getConstructor()
                .newInstance();
    server = new Server(password, port, manager);
    Feature.PARTING.run(() -> Departures.guard(server));
    Feature.RECOVERY.run(() -> PacketThread.guard(server));
    lock = ServerInternals.packetLock(server);
    seats = new Seats(address, server.getPort());
    lobby = new Lobby(manager, lock);
    game()
        .addGameListener(
            new GameListenerAdapter() {
              @Override
              public void gamePhaseChange(GamePhaseChangeEvent event) {
                if (event.getNewPhase().isVictory()) {
                  ending = Snapshot.of(game());
                }
              }
            });
    if (nudging) {
      nudger.schedule(
          new TimerTask() {
            @Override
            public void run() {
              nudge();
            }
          },
          NUDGE_MILLIS,
          NUDGE_MILLIS);
    }
  }

  public int port() {
    return server.getPort();
  }

  public GameManager manager() {
    return manager;
  }

  public Game game() {
    return manager.getGame();
  }

  public Seats seats() {
    return seats;
  }

  public Lobby lobby() {
    return lobby;
  }

  /** Wakes the packet queue, which can miss a packet that arrives as it goes to sleep. */
  public void nudge() {
    ServerInternals.wakePacketQueue(server);
  }

  /** Stops compressing what goes to the clients connected now, which on loopback saves time. */
  public void sendUncompressed() {
    server.forEachConnection(connection -> connection.setCompression(false));
  }

  /** Declares ready each player seated from this JVM. The game starts when the others are too. */
  public void readyOwnSeats() {
    seats.names().forEach(lobby::ready);
  }

  /** The phase's name; cheap, and answers even while the server is busy. */
  public String phase() {
    return ending == null ? game().getPhase().name() : "VICTORY";
  }

  /** The game now, or as it ended, as JSON. */
  public String state() {
    synchronized (lock) {
      return new Gson().toJson(ending == null ? Snapshot.of(game()) : ending);
    }
  }

  /** Writes a saved game, which MegaMek compresses with gzip. */
  public void save(String file) throws IOException {
    Path written = Path.of(MMConstants.SAVEGAME_DIR, "hosted" + MMConstants.SAVE_FILE_GZ_EXT);
    synchronized (lock) {
      manager.saveGame("hosted", false);
    }
    Files.move(written, Path.of(file), StandardCopyOption.REPLACE_EXISTING);
  }

  /** Loads a saved game. Its seats are empty until clients join under their names. */
  public void load(String file) {
    synchronized (lock) {
      if (!server.loadGame(new File(file), false)) {
        throw new IllegalArgumentException("MegaMek cannot read the saved game " + file + ".");
      }
      ending = null;
    }
  }

  /** Cuts a player's connection, as a fault in the network would. */
  public void drop(String player) {
    server.getConnection(lobby.player(player).getId()).close();
  }

  /** Stops the server and its seats. The JVM can then host another game. */
  public void close() throws InterruptedException {
    nudger.cancel();
    server.die();
    seats.close();
    server.forEachConnection(connection -> connection.close());
    // What these threads still send would go to the next server: MegaMek knows of only one.
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (thread.getName().matches("Connection \\d+|Packet Pump")) {
        thread.join(CLOSING_MILLIS);
      }
    }
  }
}
