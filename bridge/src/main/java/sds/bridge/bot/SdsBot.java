package sds.bridge.bot;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.CountDownLatch;
import megamek.client.bot.princess.Princess;
import megamek.common.enums.GamePhase;
import megamek.common.net.packets.Packet;
import sds.wire.v1.ForceStatus;
import sds.wire.v1.InstructResponse;
import sds.wire.v1.Mission;
import sds.wire.v1.Unit;

/** A MegaMek client whose turns a bot service decides. So far Princess takes every turn. */
public class SdsBot extends Princess {
  private final List<BotListener> listeners = new CopyOnWriteArrayList<>();
  private final Tally tally = new Tally();
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile String memory = "";
  private volatile List<Unit> roster = List.of();
  private volatile Mission mission = Mission.getDefaultInstance();

  public SdsBot(String name, String host, int port, BotOptions options) {
    super(name, host, port);
  }

  public void addListener(BotListener listener) {
    listeners.add(listener);
  }

  public Tally tally() {
    return tally;
  }

  public List<ForceStatus> forces() {
    return List.of();
  }

  public String getMemory() {
    return memory;
  }

  public void setMemory(String memory) {
    this.memory = memory;
  }

  public List<Unit> getRoster() {
    return roster;
  }

  public void setRoster(List<Unit> roster) {
    this.roster = roster;
  }

  public Mission getMission() {
    return mission;
  }

  public void setMission(Mission mission) {
    this.mission = mission;
  }

  public InstructResponse instruct(String sender, String text) {
    return InstructResponse.newBuilder().addReply("Orders are not taken yet.").build();
  }

  public <T> CompletableFuture<T> submit(Callable<T> task) {
    CompletableFuture<T> result = new CompletableFuture<>();
    javax.swing.SwingUtilities.invokeLater(
        () -> {
          try {
            result.complete(task.call());
          } catch (Exception failure) {
            result.completeExceptionally(failure);
          }
        });
    return result;
  }

  public boolean awaitEnd(double seconds) throws InterruptedException {
    return ended.await(Math.round(seconds * 1000), TimeUnit.MILLISECONDS);
  }

  public String result() {
    return "unfinished";
  }

  public String whoseTurn() {
    return getGame().getPhase().toString();
  }

  protected void onPhase(GamePhase phase) {}

  protected void onPacket(Packet packet) {}

  @Override
  protected void handlePacket(Packet packet) {
    super.handlePacket(packet);
    onPacket(packet);
  }

  @Override
  public void changePhase(GamePhase phase) {
    super.changePhase(phase);
    onPhase(phase);
  }

  @Override
  public synchronized void die() {
    super.die();
    ended.countDown();
  }
}
