package sds.bridge.play;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import megamek.client.bot.BotClient;
import megamek.client.bot.princess.BehaviorSettingsFactory;
import megamek.common.Game;
import megamek.common.event.GameListener;
import megamek.common.net.packets.Packet;
import megamek.server.Server;
import sds.bridge.bot.BotListener;
import sds.bridge.bot.BotOptions;
import sds.bridge.encode.View;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;
import sds.bridge.objectives.CampaignObjectives;
import sds.bridge.objectives.ScenarioTriggers;
import sds.bridge.server.Departures;
import sds.bridge.server.PacketThread;
import sds.wire.v1.Activation;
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
  private final int localPort;
  private final Optional<CampaignObjectives> campaign = CampaignObjectives.find();
  private final MapOrders mapOrders = new MapOrders();
  private boolean scenarioRead;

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
    localPort = host.equals("localhost") ? port : -1;
    serviceEnded.thenRun(this::abandon);
    addListener(
        new BotListener() {
          @Override
          public void activated(Activation activation) {
            offerOrders();
          }

          @Override
          public void left() {
            withdrawOrders();
          }
        });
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

  @Override
  protected void onPacket(Packet packet) {
    String command = packet.getCommand().name();
    boolean news = command.equals("PHASE_CHANGE") || command.equals("PRINCESS_SETTINGS");
    if (getLocalPlayer() != null && (news || game.getPhase().isLounge())) {
      readObjectives(new View(game, getLocalPlayer()));
      offerOrders();
    }
    super.onPacket(packet);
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

  /** The lobby shows every unit, so those that double blind will hide are noted there. */
  private void readObjectives(View view) {
    if (game.getPhase().isLounge()) {
      objectives().forgetGame();
    } else if (!scenarioRead) {
      Feature.SCENARIO_OBJECTIVES.run(() -> readScenario(view));
    }
    scenarioRead = !game.getPhase().isLounge();
    campaign.ifPresent(source -> objectives().keep(source.read(view)));
  }

  /** The program remembers its last server, even when it has since joined another's game. */
  private void readScenario(View view) {
    ownServer()
        .filter(server -> server.getPort() == localPort)
        .ifPresent(server -> objectives().keep(ScenarioTriggers.of((Game) server.getGame(), view)));
  }

  private void offerOrders() {
    if (isLeftToPrincess() || game.getPhase().isLounge() || game.getPhase().isVictory()) {
      withdrawOrders();
    } else {
      Feature.MAP_ORDERS.run(
          () -> mapOrders.offer(getLocalPlayer().getName(), Detachment.forces(getRoster(), game)));
    }
  }

  private void withdrawOrders() {
    Feature.MAP_ORDERS.run(() -> mapOrders.offer("", List.of()));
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
