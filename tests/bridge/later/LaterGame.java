package sds.bridge.bot;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Collectors;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.enums.GamePhase;
import megamek.common.net.enums.PacketCommand;
import megamek.common.net.packets.Packet;
import sds.bridge.play.Guest;

/** A game under rules by which a unit walks on, once its round has come. */
public final class LaterGame extends Game {
  public static Object rulesManager = new Rules();

  /** The ids of those units, of all that a turn would take, that it is meant for. */
  public List<Integer> meant(String phase, List<Entity> units) {
    setPhase(GamePhase.valueOf(phase));
    return Arrivals.meant(this, units).stream().map(Entity::getId).collect(Collectors.toList());
  }

  /** Tells a seat that a packet has been applied, whose command this version does not have. */
  public static void announce(Guest seat, String command) throws ReflectiveOperationException {
    Class<?> type = Class.forName("sun.misc.Unsafe");
    Field instance = type.getDeclaredField("theUnsafe");
    instance.setAccessible(true);
    Object unsafe = instance.get(null);
    Object constant =
        type.getMethod("allocateInstance", Class.class).invoke(unsafe, PacketCommand.class);
    Method offset = type.getMethod("objectFieldOffset", Field.class);
    type.getMethod("putObject", Object.class, long.class, Object.class)
        .invoke(
            unsafe, constant, offset.invoke(unsafe, Enum.class.getDeclaredField("name")), command);
    ((SdsBot) seat).onPacket(new Packet((PacketCommand) constant));
  }

  private static final class Rules {
    public Rules getRulesGame() {
      return this;
    }

    public boolean canWalkOnThisRound(Entity unit) {
      return !unit.isDeployed() && unit.getDeployRound() == 1;
    }
  }
}
