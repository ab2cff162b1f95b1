package sds.bridge.bot;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.Socket;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import megamek.client.Client;
import megamek.client.bot.BotClient;
import megamek.client.bot.princess.IHonorUtil;
import megamek.client.bot.princess.PathEnumerator;
import megamek.client.bot.princess.Precognition;
import megamek.client.bot.princess.Princess;
import megamek.common.ComputeECM;
import megamek.common.Game;
import megamek.common.net.connections.AbstractConnection;
import megamek.common.net.packets.Packet;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import sds.bridge.feature.Feature;
import sds.bridge.seam.BotSeam;

/**
 * Reaches the private parts of Princess, to stop her look-ahead thread from enumerating every
 * unit's paths all game. If a version of MegaMek has moved them, she runs as usual, only slower.
 */
final class PrincessInternals {
  private static final Logger LOG = LogManager.getLogger(PrincessInternals.class);

  private final Princess princess;
  private Object precognition;
  private Object enumerator;
  private Method clearPaths;
  private Field jamming;

  /** The client's own packet handler, which does not feed Princess's second copy of the game. */
  private MethodHandle plainHandler;

  PrincessInternals(Princess princess) {
    this.princess = princess;
    if (!Feature.QUIET_PRINCESS.or(false, this::silence)) {
      Feature.STAND_IN.run(() -> BotSeam.startPrecognition(princess));
    }
  }

  private boolean silence() {
    try {
      endPrecognition();
    } catch (ReflectiveOperationException moved) {
      LOG.warn("Princess's look-ahead thread stays on: {}", moved.toString());
      return false;
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    return true;
  }

  /** Applies a packet to the game alone; false if Princess must be given it after all. */
  boolean apply(Packet packet) {
    if (plainHandler == null) {
      return false;
    }
    try {
      plainHandler.invoke(princess, packet);
    } catch (Throwable failure) {
      LOG.error("A {} packet could not be applied", packet.getCommand(), failure);
    }
    return true;
  }

  /** Does for a new phase what the look-ahead thread would have done. */
  void refresh() {
    if (plainHandler != null) {
      Feature.QUIET_PRINCESS.run(this::clearPaths);
    }
  }

  private void clearPaths() {
    try {
      clearPaths.invoke(enumerator);
      jamming.set(
          precognition,
          ComputeECM.computeAllEntitiesECMInfo(princess.getGame().getEntitiesVector()));
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  /** Whether a player has forfeited mercy, by Princess's rules of honour. */
  boolean isDishonoured(int player) {
    return Feature.HONOUR.or(false, () -> askHonour(player));
  }

  private boolean askHonour(int player) {
    try {
      return ((IHonorUtil) field(Princess.class, "honorUtil").get(princess))
          .isEnemyDishonored(player);
    } catch (ReflectiveOperationException moved) {
      return false;
    }
  }

  /** Sends small packets at once. Otherwise an order can wait 40 ms behind a change of mode. */
  void sendPromptly() {
    Feature.QUIET_PRINCESS.run(this::stopDelaying);
  }

  private void stopDelaying() {
    try {
      Class<?> owner = Client.class;
      while (Arrays.stream(owner.getDeclaredFields())
          .noneMatch(field -> field.getName().equals("connection"))) {
        owner = owner.getSuperclass();
      }
      Object connection = field(owner, "connection").get(princess);
      ((Socket) field(AbstractConnection.class, "socket").get(connection)).setTcpNoDelay(true);
    } catch (ReflectiveOperationException | IOException | RuntimeException moved) {
      LOG.warn("The connection keeps its default delay: {}", moved.toString());
    }
  }

  private void endPrecognition() throws ReflectiveOperationException, InterruptedException {
    // Everything is looked up before anything is changed.
    precognition = field(Princess.class, "precognition").get(princess);
    Thread thread = (Thread) field(Princess.class, BotSeam.PRECOGNITION_THREAD).get(princess);
    AtomicBoolean done = (AtomicBoolean) field(Precognition.class, "done").get(precognition);
    AtomicBoolean waiting = (AtomicBoolean) field(Precognition.class, "waiting").get(precognition);
    Field game = field(Precognition.class, "game");
    Field paths = field(Precognition.class, "pathEnumerator");
    jamming = field(Precognition.class, "ecmInfo");
    clearPaths = PathEnumerator.class.getDeclaredMethod("clear");
    clearPaths.setAccessible(true);
    enumerator =
        PathEnumerator.class
            .getConstructor(Princess.class, Game.class)
            .newInstance(princess, princess.getGame());
    MethodHandle handler =
        MethodHandles.privateLookupIn(Princess.class, MethodHandles.lookup())
            .findSpecial(
                BotClient.class,
                "handlePacket",
                MethodType.methodType(void.class, Packet.class),
                Princess.class);

    done.set(true);
    if (thread != null) {
      thread.interrupt();
      thread.join();
    }
    // Her movement asks for paths only while the thread seems alive and idle.
    done.set(false);
    waiting.set(true);
    game.set(precognition, princess.getGame());
    paths.set(precognition, enumerator);
    plainHandler = handler;
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
