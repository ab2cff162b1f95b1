package sds.bridge.play;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import megamek.client.bot.BotClient;
import megamek.client.bot.princess.BehaviorSettingsFactory;
import megamek.common.event.GameListener;
import megamek.server.Server;
import sds.bridge.bot.BotOptions;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;
import sds.bridge.server.Departures;
import sds.bridge.server.PacketThread;
import sds.wire.v1.Mission;

/**
 * The seat that MegaMek or MekHQ gets where it asks for a Princess. The program sets it up as it
 * would her, so its mission is whatever her settings say at the moment.
 */
@PartOf(Feature.ADD_BOT)
public final class Resident extends Seat {
  /** How long the last packets of a game may take to follow the host's own. */
  private static final int LAST_PACKETS_SECONDS = 3;

  private final Consumer<Object> onConnected;

  /**
   * Made by the agent, through reflection.
   *
   * @param onConnected hands the seat to Python
   * @param serviceEnded completes if Python goes while the program runs
   */
  public Resident(
      String name,
      String host,
      int port,
      String service,
      Consumer<Object> onConnected,
      CompletionStage<?> serviceEnded) {
    super(name, host, port, new BotOptions(service));
    this.onConnected = onConnected;
    Feature.MISSIONS.run(
        () -> setBehaviorSettings(BehaviorSettingsFactory.getInstance().DEFAULT_BEHAVIOR));
    serviceEnded.thenRun(this::abandon);
  }

  /** Refuses, in words for the player, on a MegaMek in which this seat cannot be made. */
  public static void require() {
    Feature.ADD_BOT.require();
  }

  @Override
  public Mission getMission() {
    return Feature.MISSIONS.or(super.getMission(), () -> Missions.of(getBehaviorSettings(), game));
  }

  /**
   * From 0.50 on, whoever makes a Princess calls this to start her look-ahead thread. The seat has
   * settled that while it was being made, so only a call from that time goes through.
   */
  public void startPrecognition() {
    if (onConnected != null) {
      return;
    }
    try {
      MethodType noArguments = MethodType.methodType(void.class);
      MethodHandles.lookup()
          .findSpecial(Seat.class, "startPrecognition", noArguments, Resident.class)
          .invoke(this);
    } catch (Throwable failure) {
      throw new IllegalStateException("Princess's look-ahead thread did not start", failure);
    }
  }

  @Override
  public boolean connect() {
    Feature.WINDOW_EXTRAS.run(() -> dropReadmeReminder());
    guardOwnServer();
    boolean connected = super.connect();
    if (connected) {
      onConnected.accept(this);
    }
    return connected;
  }

  /**
   * The window calls this, and must not be kept waiting. At a game's end it does so before the bot
   * has heard the result.
   */
  @Override
  public void die() {
    long grace = game.getPhase().isLounge() ? 0 : LAST_PACKETS_SECONDS;
    CompletableFuture.delayedExecutor(grace, TimeUnit.SECONDS).execute(super::die);
  }

  /** Saves the surviving units among MegaMek's logs, as Princess does. */
  @Override
  protected void onVictory() {
    try {
      Method saveSurvivors = BotClient.class.getDeclaredMethod("runEndGame");
      saveSurvivors.setAccessible(true);
      saveSurvivors.invoke(this);
    } catch (ReflectiveOperationException moved) {
      throw new IllegalStateException("The bot's survivors were not saved", moved);
    }
  }

  /** That listener opens a dialog about Princess, and would stop the bot's thread to do so. */
  private void dropReadmeReminder() {
    for (GameListener listener : new ArrayList<>(game.getGameListeners())) {
      if (listener.getClass().getSimpleName().equals("BotGUI")) {
        game.removeGameListener(listener);
      }
    }
  }

  /** Keeps a player's leaving, or a fault, from freezing a server that runs in this program. */
  private static void guardOwnServer() {
    Feature.PARTING.run(() -> ownServer().ifPresent(server -> Departures.guard(server)));
    Feature.RECOVERY.run(() -> ownServer().ifPresent(server -> PacketThread.guard(server)));
  }

  private static Optional<Server> ownServer() {
    return Optional.ofNullable(Server.getServerInstance());
  }
}
