package sds.bridge.bot;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import megamek.common.net.enums.PacketCommand;
import megamek.common.net.packets.Packet;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** Decides when the bot may leave a finished game, and has the server end the connection. */
final class Parting {
  private static final Logger LOG = LogManager.getLogger(Parting.class);
  private static final int HANGING_UP_SECONDS = 2;
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(3);

  private final SdsBot bot;
  private final CountDownLatch hungUp = new CountDownLatch(1);
  private volatile boolean connectedOnce;

  /** The bot has said that it is done with the victory, and leaves once the server has heard. */
  private boolean departing;

  private long doneWithVictoryAt;

  Parting(SdsBot bot) {
    this.bot = bot;
  }

  void noteConnected() {
    connectedOnce = true;
  }

  void noteDisconnected() {
    hungUp.countDown();
  }

  void noteDoneWithVictory(boolean staying) {
    departing = !staying;
    doneWithVictoryAt = System.nanoTime();
  }

  /** Whether this packet, not yet applied, would take a departing bot into another phase. */
  boolean isDueBefore(Packet packet) {
    return departing && packet.getCommand().name().equals("PHASE_CHANGE");
  }

  /** Whether this packet, just applied, shows that the server heard a departing bot say done. */
  boolean isDueAfter(Packet packet) {
    return departing
        && packet.getCommand().name().equals("PLAYER_READY")
        && packet.getObject(0).equals(bot.getLocalPlayerNumber())
        && bot.getLocalPlayer().isDone();
  }

  boolean isOverdue() {
    return departing && System.nanoTime() - doneWithVictoryAt > PATIENCE_NANOS;
  }

  /** Has the server close the connection. A send of its own that failed could deadlock it. */
  void hangUp() {
    if (!connectedOnce || hungUp.getCount() == 0) {
      return;
    }
    bot.sendPacket(new Packet(PacketCommand.CLOSE_CONNECTION));
    try {
      hungUp.await(HANGING_UP_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException hurried) {
      LOG.info("The bot leaves without waiting for the server");
    }
  }
}
