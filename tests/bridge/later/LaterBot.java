package sds.bridge.bot;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.Semaphore;
import java.util.stream.Collectors;
import megamek.common.Entity;
import megamek.common.Mounted;
import megamek.common.MovePath;
import megamek.common.enums.GamePhase;
import megamek.common.event.GameEntityNewEvent;
import megamek.common.event.GameListenerAdapter;
import megamek.common.net.enums.PacketCommand;
import megamek.common.net.packets.Packet;
import megamek.server.Server;
import sds.bridge.server.ServerInternals;

/** The bot, on a Princess and a server that do what later versions of MegaMek are written to do. */
public final class LaterBot extends SdsBot {
  public final List<String> deeds = new CopyOnWriteArrayList<>();
  public final List<String> sent = new CopyOnWriteArrayList<>();
  public final Set<Integer> tagged = new CopyOnWriteArraySet<>();
  public final Set<Integer> enemiesKnownToHer = new CopyOnWriteArraySet<>();
  public volatile boolean holding;
  public volatile boolean findsNoPath;
  public volatile boolean wantsReroll;

  /** The server stops reading its queue before the first packet with this command. */
  public volatile String pauseAt = "";

  /** The first move is lost. If it is "refused", the turn is handed back. */
  public volatile String firstMove = "";

  private final Semaphore resumed = new Semaphore(0);
  private boolean initialised;

  public LaterBot(String name, String host, int port, BotOptions options) {
    super(name, host, port, options);
    game.addGameListener(
        new GameListenerAdapter() {
          @Override
          public void gameEntityNew(GameEntityNewEvent event) {
            deeds.add("hitch trailers");
          }
        });
    Switchboard.install(this); // again, so that this listener is behind it as BotClient's is
  }

  public void unpause() {
    resumed.release();
  }

  public boolean getHoldPosition() {
    return holding;
  }

  public Set<Integer> getDesignatedTagTargets() {
    return tagged;
  }

  protected boolean decideToRerollInitiative() {
    return wantsReroll;
  }

  protected void postMovementProcessing() {
    deeds.add("advance waypoints");
  }

  protected void onMovePathChosen(MovePath path) {
    deeds.add("move " + path.getEntity().getId());
  }

  @Override
  public void initialize() {
    initialised = true;
    super.initialize();
  }

  @Override
  public void endOfTurnProcessing() {
    if (!initialised) {
      throw new NullPointerException("Princess has no heat maps");
    }
    deeds.add("end round");
    for (Entity unit : getEntitiesOwned()) {
      for (Mounted weapon : unit.getActiveAMS()) {
        sendModeChange(unit.getId(), unit.getEquipmentNum(weapon), weapon.setMode("Off"));
      }
    }
  }

  @Override
  protected MovePath continueMovementFor(Entity unit) {
    enemiesKnownToHer.addAll(
        getEnemyEntities().stream().map(Entity::getId).collect(Collectors.toList()));
    return findsNoPath ? null : new MovePath(game, unit);
  }

  @Override
  public void receiveEntityUpdate(Packet packet) {
    super.receiveEntityUpdate(packet);
    if (game.getPhase().isMovement()) {
      getEntitiesOwned().stream()
          .filter(Entity::isHidden)
          .forEach(unit -> sendActivateHidden(unit.getId(), GamePhase.FIRING));
    }
  }

  @Override
  protected void send(Packet packet) {
    if (sent == null || Understudy.holds(packet)) {
      return;
    }
    String command = packet.getCommand().name();
    if (command.equals(pauseAt) && (game.getPhase().isReport() || TurnTaker.handles(game.getPhase()))) {
      pauseAt = "";
      pauseServer();
    }
    sent.add(command);
    if (command.equals("ENTITY_MOVE") && !firstMove.isEmpty()) {
      if (firstMove.equals("refused")) {
        Packet turn = new Packet(PacketCommand.TURN, game.getTurnIndex(), getLocalPlayerNumber());
        new Thread(() -> handlePacket(turn)).start();
      }
      firstMove = "";
    } else {
      super.send(packet);
    }
  }

  private void pauseServer() {
    Semaphore paused = new Semaphore(0);
    new Thread(
            () -> {
              synchronized (ServerInternals.packetLock(Server.getServerInstance())) {
                sent.add("PAUSE");
                paused.release();
                resumed.acquireUninterruptibly();
              }
            })
        .start();
    paused.acquireUninterruptibly();
  }
}
