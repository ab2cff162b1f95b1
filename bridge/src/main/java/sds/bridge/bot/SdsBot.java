package sds.bridge.bot;

import java.util.List;
import java.util.Vector;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import megamek.client.bot.PhysicalOption;
import megamek.client.bot.princess.Princess;
import megamek.common.Entity;
import megamek.common.MovePath;
import megamek.common.Player;
import megamek.common.actions.EntityAction;
import megamek.common.enums.GamePhase;
import megamek.common.net.enums.PacketCommand;
import megamek.common.net.packets.Packet;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import sds.bridge.encode.View;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;
import sds.bridge.objectives.Objectives;
import sds.bridge.seam.Later;
import sds.wire.v1.ForceStatus;
import sds.wire.v1.InstructResponse;
import sds.wire.v1.Mission;
import sds.wire.v1.Unit;

/**
 * A MegaMek client whose turns a bot service decides. It holds no tactics: when the service is
 * slow, gone or wrong, or does not play the unit, Princess takes that one turn.
 *
 * <p>Packets, turns, hooks and listeners all run on one thread. Any other thread may call the
 * public methods declared here, and reaches the game through {@link #submit}. The bot does nothing
 * in the lobby and says nothing in chat; a subclass does.
 */
@PartOf(Feature.CORE)
public class SdsBot extends Princess {
  private static final Logger LOG = LogManager.getLogger(SdsBot.class);
  private static final Pattern CHANGES_BOARD =
      Pattern.compile("CHANGE_HEX.*|SENDING_BOARD.*|BLDG_.*|.*MINEFIELD.*");
  private static final Pattern REPORTS = Pattern.compile("SENDING_REPORTS(_ALL)?");
  private static final int LEAVING_SECONDS = 5;

  private final BotOptions options;
  private final PrincessInternals internals;
  private final ServiceLink service;
  private final Journal journal;
  private final TurnPlayer player;
  private final TurnTaker taker;
  private final BotThread thread;
  private final Parting parting = new Parting(this);
  private final PhaseOrder phases = new PhaseOrder();
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile Mission mission = Mission.getDefaultInstance();
  private volatile String result = "unfinished";
  private volatile boolean leaving;
  private volatile boolean princessWanted;
  private volatile boolean left;
  private volatile boolean awaitingEcho;
  private boolean princessPlays;
  private boolean paused;
  private boolean gameOpen;
  private boolean roundOpen;

  public SdsBot(String name, String host, int port, BotOptions options) {
    super(name, host, port);
    this.options = options;
    internals = new PrincessInternals(this);
    Feature.STAND_IN.run(() -> getBehaviorSettings().setForcedWithdrawal(false));
    service = new ServiceLink(options);
    journal = new Journal(new Recorder(options, name));
    player = new TurnPlayer(this, options, service, journal);
    taker = new TurnTaker(this, player, options);
    thread = new BotThread(name, this::onSilence);
    Switchboard.install(this);
    thread.start();
  }

  public void addListener(BotListener listener) {
    journal.listeners.add(listener);
  }

  public Tally tally() {
    return journal.tally;
  }

  /** The forces as the service last reported them. */
  public List<ForceStatus> forces() {
    return journal.forces();
  }

  /** What the service asked to have remembered. Newer versions of Princess have a getMemory. */
  public String getServiceMemory() {
    return player.memory;
  }

  public void setServiceMemory(String memory) {
    player.memory = memory;
  }

  /** Each unit seen so far, with the force and design it entered play with, and its removal. */
  public List<Unit> getRoster() {
    return player.battles.roster().entries();
  }

  public void setRoster(List<Unit> roster) {
    player.battles.roster().restore(roster);
  }

  public Objectives objectives() {
    return player.objectives;
  }

  /** Read afresh for every request. */
  public Mission getMission() {
    return mission;
  }

  public void setMission(Mission mission) {
    this.mission = mission;
  }

  /** Passes a player's order to the service, between turns, and waits for the reply. */
  public InstructResponse instruct(String sender, String text) {
    return submit(
            () ->
                isUnderWay()
                    ? player.instruct(sender, text)
                    : player.refusal("Orders are taken while the game is under way."))
        .exceptionally(
            failure -> {
              LOG.error("An order could not be passed on", failure);
              return player.refusal("The bridge could not pass the order on; its log says why.");
            })
        .join();
  }

  /** Runs a task on the bot's thread, where it may read the game. */
  public <T> CompletableFuture<T> submit(Callable<T> task) {
    return thread.submit(task);
  }

  /** Waits until the bot has left the game; false if the time runs out first. */
  public boolean awaitEnd(double seconds) throws InterruptedException {
    return ended.await(Math.round(seconds * 1000), TimeUnit.MILLISECONDS);
  }

  /** "won", "lost", "drawn" or "unfinished". */
  public String result() {
    return result;
  }

  /** Answers no turn until {@link #resume}. Call it on the bot's thread. */
  protected void pause() {
    paused = true;
  }

  /** Plays on after a pause, beginning with the turn in hand. */
  public void resume() {
    thread.post(
        () -> {
          paused = false;
          boolean ours = !left && !princessPlays && TurnTaker.handles(game.getPhase());
          if (ours && game.getTurn() != null) {
            taker.onTurn(Player.PLAYER_NONE);
          }
        });
  }

  /** Has Princess play the whole seat in her own way, or no longer, from the next phase on. */
  public void leaveToPrincess(boolean wanted) {
    princessWanted = wanted;
  }

  protected boolean isLeftToPrincess() {
    return princessWanted;
  }

  /** Called when a game has been won, lost or drawn, before the bot leaves it. */
  protected void onVictory() {}

  /** Called when a packet has been applied to the game. */
  protected void onPacket(Packet packet) {}

  @Override
  public boolean connect() {
    boolean connected = super.connect();
    if (connected) {
      parting.noteConnected();
      internals.sendPromptly();
    }
    return connected;
  }

  /** Leaves the game, and closes the recording and the link to the service. */
  @Override
  public void die() {
    leaving = true;
    if (Thread.currentThread() == thread) {
      leave();
      return;
    }
    service.close();
    try {
      if (thread.post(this::leave) && !awaitEnd(LEAVING_SECONDS)) {
        thread.interrupt();
        awaitEnd(LEAVING_SECONDS);
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  protected void disconnected() {
    parting.noteDisconnected();
    thread.post(this::leave);
  }

  @Override
  protected void handlePacket(Packet packet) {
    if (Thread.currentThread() == thread) {
      receive(packet); // one of a bundle, which must not fall behind the packets that follow it
    } else {
      thread.post(() -> receive(packet));
    }
  }

  @Override
  protected void send(Packet packet) {
    if (!left && !Understudy.holds(packet)) {
      if (packet.getCommand() == PacketCommand.PLAYER_READY) {
        awaitingEcho = true;
      }
      super.send(packet);
    }
  }

  /** Replaces BotClient's, which chats, prepares Princess, and quits before the game is over. */
  @Override
  public void changePhase(GamePhase phase) {
    phases.note(phase);
    awaitingEcho = false;
    princessPlays = princessWanted && !phase.isLounge() && !phase.isVictory();
    if (!princessPlays || !Feature.STAND_IN.run(() -> changePhaseAsPrincess(phase))) {
      game.setPhase(phase);
      Feature.STAND_IN.run(() -> beginPhaseForPrincess(phase));
    }
    taker.newPhase();
    player.newPhase();
    if (phase.isLounge()) {
      closeGame();
      forgetGame();
    } else if (!gameOpen && !phase.isVictory()) {
      gameOpen = true;
      result = "unfinished";
      journal.open();
    }
    roundOpen |= phase.isMovement() || phase.isFiring() || phase.isPhysical();
    roundOpen &= !princessPlays;
    safely(
        () -> {
          if (isUnderWay()) {
            player.battles.roster().observe(view());
          }
        });
    if (phase.isVictory()) {
      result = Verdict.of(game, getLocalPlayer());
      safely(this::endRound);
      safely(this::onVictory);
      closeGame();
      sendDone(true);
      parting.noteDoneWithVictory(options.staying);
    } else if (PhaseOrder.awaitsDone(phase) && !(princessPlays && phase.isReport())) {
      if (phase.isEndReport()) {
        safely(this::endRound);
      }
      sendDone(true);
    }
  }

  /** Princess's remarks on her own thinking are for a seat that she plays. */
  @Override
  @PartOf(Feature.STAND_IN)
  public void sendChat(String message, Level level) {
    if (princessPlays) {
      super.sendChat(message, level);
    }
  }

  /** While units move, the newest Princess brings out any hidden one that has a fair shot. */
  @Override
  @PartOf(Feature.AMBUSHES)
  public void sendActivateHidden(int unit, GamePhase phase) {
    if (princessPlays || !game.getPhase().isMovement() || isHers(game.getEntity(unit))) {
      super.sendActivateHidden(unit, phase);
    }
  }

  /** BotClient's list is kept until her next turn of her own, and has unseen units in it. */
  @Override
  @PartOf(Feature.STAND_IN)
  public List<Entity> getEnemyEntities() {
    return seenOnAnyBoard(true)
        .filter(unit -> unit.getCrew() != null && !unit.getCrew().isDead())
        .filter(unit -> !Later.isAbandoned(unit))
        .collect(Collectors.toList());
  }

  @Override
  @PartOf(Feature.STAND_IN)
  public List<Entity> getFriendEntities() {
    return seenOnAnyBoard(false).collect(Collectors.toList());
  }

  View view() {
    return new View(game, getLocalPlayer());
  }

  boolean isHonourable(Entity enemy) {
    return !internals.isDishonoured(enemy.getOwnerId());
  }

  void sendPacket(Packet packet) {
    send(packet);
  }

  /** Whether the server has yet to answer the bot's last word on whether it is done. */
  boolean awaitsEcho() {
    return awaitingEcho;
  }

  /** Sees to a turn that has been announced; false if it is for Princess's listener instead. */
  boolean claimTurn(int previousPlayer) {
    if (princessPlays || !TurnTaker.handles(game.getPhase())) {
      if (roundOpen && isMyTurn()) {
        Feature.AMBUSHES.run(
            () -> {
              if (game.getPhase().isPrefiring()) {
                safely(player::springAmbushes);
              }
            });
      }
      return false;
    }
    if (!leaving && !paused) {
      taker.onTurn(previousPlayer);
    }
    return true;
  }

  /** Decides and sends the turn as Princess would. She chooses the unit except in movement. */
  void decideAsPrincess(Entity mover, boolean firstOfPhase) {
    GamePhase phase = game.getPhase();
    initialize();
    if (firstOfPhase) {
      internals.refresh();
      Later.call(this, "resetTagEstimateCaches", phase);
      if (phase.isMovement()) {
        initMovement();
      } else if (phase.isFiring()) {
        initFiring();
      } else if (phase.isTargeting()) {
        initTargeting();
      }
    }
    if (phase.isMovement()) {
      MovePath path = continueMovementFor(mover);
      if (path != null) {
        Later.call(this, "onMovePathChosen", path);
        moveEntity(mover.getId(), path);
      }
    } else if (phase.isFiring()) {
      // Her queue may hold units that the service has fired since.
      getFireControlState().clearOrderedFiringEntities();
      calculateFiringTurn();
    } else if (phase.isPhysical()) {
      PhysicalOption option = calculatePhysicalTurn();
      Vector<EntityAction> blows = option == null ? new Vector<>() : option.getVector();
      sendAttackData(blows.isEmpty() ? mover.getId() : blows.get(0).getEntityId(), blows);
    } else if (phase.isDeployment()) {
      calculateDeployment();
    } else {
      calculateTargetingOffBoardTurn();
    }
  }

  /** What Princess still needs of her own changePhase, to play some units and keep her records. */
  private void beginPhaseForPrincess(GamePhase phase) {
    if (TurnTaker.handles(phase)) {
      initialize();
    }
    if (phase.isFiring()) {
      Later.call(this, "postMovementProcessing");
    } else if (phase.isInitiativeReport()) {
      Later.rerollInitiative(this);
    } else if (phase.isLounge() && getLocalPlayer() != null) {
      refreshCrippledUnits(); // the next game numbers its units afresh
    }
  }

  /** She switches every unit's equipment, and {@link Upkeep} then overrules her for some. */
  private void switchAsPrincess() {
    if (!Later.manageHeat(this) && getEntitiesOwned().stream().anyMatch(this::isHers)) {
      Later.call(this, "toggleStealth");
    }
  }

  private boolean isHers(Entity unit) {
    return !player.battles.capabilities().plays(unit);
  }

  private Stream<Entity> seenOnAnyBoard(boolean enemies) {
    return view().units().stream()
        .filter(View::isOnAnyBoard)
        .filter(unit -> unit.getOwner().isEnemyOf(getLocalPlayer()) == enemies);
  }

  private void changePhaseAsPrincess(GamePhase phase) {
    if (TurnTaker.handles(phase)) {
      initialize();
      internals.refresh();
    }
    super.changePhase(phase);
  }

  private void receive(Packet packet) {
    if (left || packet == null) {
      return;
    }
    PacketCommand command = packet.getCommand();
    if (parting.isDueBefore(packet)) {
      leave();
      return;
    }
    if (command == PacketCommand.ROUND_UPDATE
        && (int) packet.getObject(0) != game.getRoundCount()) {
      // The end phase's report is skipped when it has nothing to say.
      safely(this::endRound);
    } else if (command == PacketCommand.PLAYER_READY) {
      if (packet.getObject(0).equals(getLocalPlayerNumber())) {
        awaitingEcho = false;
      }
      if (game.getPhase().isLounge()) {
        Feature.FORCES.run(() -> player.battles.roster().noteLobby(game));
      }
    } else if (CHANGES_BOARD.matcher(command.name()).matches()) {
      player.battles.board().invalidate();
    } else if (command.name().equals("TURN") && phases.isOvertaken(game.getPhase())) {
      changePhase(phases.lastPlayed());
    }
    // Nobody reads the reports, and the game would keep them all.
    boolean report = REPORTS.matcher(command.name()).matches();
    if (!report && !internals.apply(packet)) {
      super.handlePacket(packet);
    }
    player.battles.heed(Later.isHolding(this), Later.tagTargets(this));
    if (parting.isDueAfter(packet)) {
      leave();
    } else if (!left) {
      onPacket(packet);
    }
  }

  private void endRound() {
    if (!roundOpen || getLocalPlayer() == null) {
      return;
    }
    roundOpen = false;
    Feature.SWITCHES.run(() -> switchAsPrincess());
    Feature.STAND_IN.run(() -> endOfTurnProcessing());
    player.review();
  }

  private void onSilence() {
    if (parting.isOverdue()) {
      leave();
    } else if (isUnderWay()) {
      // The server's queue can miss a wake-up and sleep until the next packet. It ignores this one.
      send(new Packet(PacketCommand.LOCAL_PN, getLocalPlayerNumber()));
      taker.onSilence();
      if (PhaseOrder.awaitsDone(game.getPhase()) && !getLocalPlayer().isDone() && !awaitingEcho) {
        sendDone(true); // a player's joining can make the server forget the first
      }
    }
  }

  private boolean isUnderWay() {
    GamePhase phase = game.getPhase();
    return !left
        && !phase.isUnknown()
        && !phase.isLounge()
        && getLocalPlayer() != null
        && game.getBoard().getWidth() > 0;
  }

  private void leave() {
    if (left) {
      return;
    }
    Thread.interrupted();
    Feature.PARTING.run(() -> parting.hangUp());
    left = true;
    safely(super::die);
    service.close();
    closeGame();
    journal.tell(BotListener::left);
    thread.finish();
    ended.countDown();
  }

  private void closeGame() {
    if (gameOpen) {
      gameOpen = false;
      journal.close(result);
    }
  }

  private void forgetGame() {
    roundOpen = false;
    setServiceMemory("");
    setRoster(List.of());
    objectives().forgetGame();
  }

  private static void safely(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException | LinkageError failure) {
      LOG.error("The bot carries on after a fault", failure);
    }
  }
}
