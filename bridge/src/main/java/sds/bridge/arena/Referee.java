package sds.bridge.arena;

import com.google.gson.Gson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import megamek.common.Entity;
import megamek.common.GameTurn;
import megamek.common.Player;
import megamek.common.net.enums.PacketCommand;
import megamek.common.net.packets.Packet;
import sds.bridge.encode.Kinds;
import sds.bridge.feature.Feature;
import sds.bridge.server.Marshal;
import sds.bridge.server.Snapshot;

/** MegaMek's game manager, with the arena's ending and a clock on every move. */
public final class Referee extends Marshal {
  private static final double NANOS = 1e9;
  private static final Set<String> GROUND_KINDS =
      Set.of("mek", "vehicle", "vtol", "infantry", "battle_armor", "protomek", "turret");

  private final CountDownLatch ended = new CountDownLatch(1);
  private final Map<String, List<Double>> moveSeconds = new HashMap<>();
  private volatile int lastRound = Integer.MAX_VALUE;
  private volatile long announced = System.nanoTime();
  private volatile String standing = "{}";
  private volatile Map<String, Object> verdict;
  private volatile Map<String, Integer> toll;

  public void endAfterRound(int round) {
    lastRound = round;
  }

  /** Waits for the game to be decided, and says whether it has been. */
  public boolean awaitEnd(double seconds) throws InterruptedException {
    return ended.await((long) (seconds * NANOS), TimeUnit.NANOSECONDS);
  }

  /** How long ago the server last announced a turn or a phase. */
  public double silentSeconds() {
    return (System.nanoTime() - announced) / NANOS;
  }

  /** The round, the phase and who is awaited, as JSON. It answers even if the server is stuck. */
  public String standing() {
    return standing;
  }

  /** What each team had left and how long each player's moves took, as JSON. */
  public String verdict() {
    return new Gson().toJson(verdict);
  }

  /** The damage, falls, explosions and head kills of the finished game, as JSON. */
  public String toll() {
    return new Gson().toJson(toll);
  }

  /** The heap that is in use once garbage has been collected. */
  public static int liveMegabytes() {
    System.gc();
    return (int) ((Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) >> 20);
  }

  /** Ejected crews and aircraft keep no game alive, and their moves are not timed. */
  private static boolean fights(Entity unit) {
    return GROUND_KINDS.contains(Kinds.of(unit))
        && !unit.isDestroyed()
        && !unit.isDoomed()
        && !unit.getCrew().isDead()
        && !unit.getCrew().isEjected();
  }

  @Override
  public boolean victory() {
    if (verdict == null) {
      Map<Integer, Integer> units = new HashMap<>();
      Map<Integer, Integer> values = new HashMap<>();
      for (Entity unit : getGame().getEntitiesVector()) {
        if (fights(unit)) {
          units.merge(unit.getOwner().getTeam(), 1, Integer::sum);
          values.merge(unit.getOwner().getTeam(), unit.calculateBattleValue(), Integer::sum);
        }
      }
      int round = getGame().getRoundCount();
      if (units.size() > 1 && round < lastRound) {
        return false;
      }
      verdict = Map.of("rounds", round, "units", units, "values", values, "moves", moveSeconds);
      if (units.size() == 1) {
        getGame().setVictoryTeam(units.keySet().iterator().next());
      }
    }
    return true;
  }

  /** A saved game every round is work that no match needs. */
  @Override
  public void autoSave() {}

  @Override
  public void send(Packet packet) {
    PacketCommand command = packet.getCommand();
    if (command == PacketCommand.TURN || command == PacketCommand.PHASE_CHANGE) {
      announced = System.nanoTime();
    }
    if (toll == null && getGame().getPhase().isVictory()) {
      toll = Feature.TOLL.or(Map.of(), () -> GameStatistics.of(getGame()));
    }
    if (command != PacketCommand.SENDING_ENTITIES || !isIdlePhase()) {
      super.send(packet);
    }
  }

  /**
   * Whether this is a report, or a phase with no turns. No bot acts in one, and every unit is sent
   * again before the next turn, so sending them now is only cost: half of a match's.
   */
  private boolean isIdlePhase() {
    var phase = getGame().getPhase();
    return getGame().getRoundCount() > 0
        && !phase.isVictory()
        && (phase.isReport() || (phase.hasTurns() && getGame().getTurnVector().isEmpty()));
  }

  @Override
  public void handlePacket(int connection, Packet packet) {
    if (packet.getCommand() == PacketCommand.ENTITY_MOVE) {
      timeMove(getGame().getPlayer(connection), getGame().getEntity((int) packet.getObject(0)));
    }
    noteStanding(List.of()); // should this packet hang the server, nobody is awaited
    super.handlePacket(connection, packet);
    noteStanding(Snapshot.waitingFor(getGame()));
    if (getGame().getPhase().isVictory()) {
      ended.countDown();
    }
  }

  private void timeMove(Player player, Entity unit) {
    GameTurn turn = getGame().getTurn();
    if (unit != null && fights(unit) && turn != null && turn.isValid(player.getId(), getGame())) {
      moveSeconds.computeIfAbsent(player.getName(), name -> new ArrayList<>()).add(silentSeconds());
    }
  }

  private void noteStanding(List<String> awaited) {
    standing =
        new Gson()
            .toJson(
                Map.of(
                    "round", getGame().getRoundCount(),
                    "phase", getGame().getPhase().name(),
                    "waiting_for", awaited));
  }
}
