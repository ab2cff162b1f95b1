package sds.bridge.bot;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import megamek.common.Entity;
import megamek.common.net.enums.PacketCommand;
import megamek.common.net.packets.Packet;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import sds.bridge.feature.Feature;

/**
 * Has Princess decide one turn. She thinks on a thread of her own and what she sends is held back,
 * so that a late, missing or misdirected answer of hers cannot hang the game.
 */
final class Understudy {
  private static final Logger LOG = LogManager.getLogger(Understudy.class);

  private final SdsBot bot;
  private Thinking thinking;
  private boolean prepared;

  Understudy(SdsBot bot) {
    this.bot = bot;
  }

  /** Keeps a packet back if Princess is sending it, and says so. */
  static boolean holds(Packet packet) {
    if (!(Thread.currentThread() instanceof Thinking)) {
      return false;
    }
    if (Feature.STAND_IN.or(false, () -> packet.getCommand() != PacketCommand.CHAT)
        && packet.getCommand() != PacketCommand.PLAYER_READY) {
      ((Thinking) Thread.currentThread()).packets.add(packet);
    }
    return true;
  }

  void newPhase() {
    prepared = false;
  }

  /** Plays a turn for one of the units by {@code until}, and returns that unit; or null. */
  Entity play(List<Entity> units, long until) {
    return Feature.STAND_IN.or(null, () -> decide(units, until));
  }

  private Entity decide(List<Entity> units, long until) {
    if (thinking != null && thinking.isAlive()) {
      return null;
    }
    boolean first = !prepared;
    prepared = true;
    thinking = new Thinking(() -> bot.decideAsPrincess(units.get(0), first));
    thinking.start();
    try {
      TimeUnit.NANOSECONDS.timedJoin(thinking, until - System.nanoTime());
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    if (thinking.isAlive()) {
      LOG.warn("Princess did not decide in time");
      return null;
    }
    List<Packet> packets = thinking.packets;
    for (int index = 0; index < packets.size(); index++) {
      Entity unit = answeredFor(packets.get(index), units);
      if (unit != null) {
        packets.subList(0, index + 1).forEach(bot::sendPacket);
        return unit;
      }
    }
    return null;
  }

  private static Entity answeredFor(Packet packet, List<Entity> units) {
    Set<PacketCommand> answers =
        Set.of(
            PacketCommand.ENTITY_MOVE,
            PacketCommand.ENTITY_ATTACK,
            PacketCommand.ENTITY_DEPLOY,
            PacketCommand.ENTITY_REMOVE);
    if (!answers.contains(packet.getCommand())) {
      return null;
    }
    Object subject = packet.getObject(0);
    return units.stream()
        .filter(unit -> subject.equals(unit.getId()) || subject.equals(List.of(unit.getId())))
        .findFirst()
        .orElse(null);
  }

  private static final class Thinking extends Thread {
    final List<Packet> packets = new ArrayList<>();

    Thinking(Runnable decision) {
      super(decision, "Princess for SDS");
      setDaemon(true);
      setUncaughtExceptionHandler((thread, failure) -> LOG.error("Princess failed", failure));
    }
  }
}
