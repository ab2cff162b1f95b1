package sds.bridge.seam;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import megamek.client.bot.BotClient;
import megamek.common.Entity;
import megamek.common.Game;

/**
 * What MegaMek has added since 0.49.13, in whichever release. Each member is asked for by name, so
 * a version without it loses nothing, and gets the answer that is true there.
 */
public final class Later {
  /** The id of the board that a game gives when it is not told which. */
  private static final int MAIN_BOARD = 0;

  private static final Map<List<Object>, Optional<Method>> METHODS = new ConcurrentHashMap<>();

  private Later() {}

  /** Whether a unit or other target belongs on a board other than the main one. */
  public static boolean isOnAnotherBoard(Object target) {
    return (int) call(target, "getBoardId").orElse(MAIN_BOARD) > MAIN_BOARD;
  }

  public static void putOnMainBoard(Entity unit) {
    call(unit, "setBoardId", MAIN_BOARD);
  }

  /** Whether the rules let a unit enter the board in this round's movement phase. */
  public static boolean mayWalkOn(Game game, Entity unit) {
    try {
      return isTrue(
          call(game.getClass().getField("rulesManager").get(null), "getRulesGame")
              .flatMap(rules -> call(rules, "canWalkOnThisRound", unit)));
    } catch (NoSuchFieldException | IllegalAccessException beforeCoreRules) {
      return false;
    }
  }

  public static boolean isAbandoned(Entity unit) {
    return isTrue(call(unit, "isAbandoned"));
  }

  /** Whether troops are committed to fighting others for a building. */
  public static boolean isInInfantryAction(Entity unit) {
    return call(unit, "getInfantryCombatTargetId").filter(id -> (int) id >= 0).isPresent();
  }

  /** Whether a game master has ordered a unit to withdraw or to fight on; nothing if neither. */
  public static Optional<Boolean> orderedToWithdraw(Entity unit) {
    return call(unit, "getForcedWithdrawalOrder")
        .map(Later::nameOf)
        .map(Map.of("WITHDRAW", true, "FIGHT_TO_THE_DEATH", false)::get);
  }

  /** Whether a player has told the seat to hold its position. */
  public static boolean isHolding(BotClient bot) {
    return isTrue(call(bot, "getHoldPosition"));
  }

  /** The units that players have asked the seat to put its TAG on. */
  public static List<Integer> tagTargets(BotClient bot) {
    Collection<?> ids = (Collection<?>) call(bot, "getDesignatedTagTargets").orElse(List.of());
    return ids.stream().map(Integer.class::cast).sorted().collect(Collectors.toList());
  }

  /** Asks for a Tactical Genius's second roll, if Princess would. */
  public static void rerollInitiative(BotClient bot) {
    if (isTrue(call(bot, "decideToRerollInitiative"))) {
      call(bot, "sendRerollInitiativeRequest");
    }
  }

  /** Has Princess switch the seat's equipment to suit its heat; false if she does not do that. */
  public static boolean manageHeat(BotClient bot) {
    try {
      Class<?> manager = Class.forName("megamek.client.bot.BotHeatEquipmentManager");
      call(manager.getConstructor(BotClient.class).newInstance(bot), "manageOwnedUnits");
      return true;
    } catch (ClassNotFoundException older) {
      return false;
    } catch (ReflectiveOperationException changed) {
      throw new IllegalStateException(changed);
    }
  }

  /** Calls a method, public or not. Gives nothing if it is missing or has no answer. */
  public static Optional<Object> call(Object target, String name, Object... arguments) {
    Optional<Method> method =
        METHODS.computeIfAbsent(
            List.of(target.getClass(), name),
            key -> find(target.getClass(), name, arguments.length));
    try {
      return Optional.ofNullable(method.isEmpty() ? null : method.get().invoke(target, arguments));
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(name + " failed", failure);
    }
  }

  /** Calls a method that must be there, and must have an answer. */
  public static Object ask(Object target, String name, Object... arguments) {
    return call(target, name, arguments).orElseThrow(() -> missing(target, name));
  }

  /** Reads a field that must be there, public or not. */
  public static Object field(Object target, String name) {
    Field field =
        lineage(target.getClass())
            .flatMap(owner -> Arrays.stream(owner.getDeclaredFields()))
            .filter(each -> each.getName().equals(name) && each.trySetAccessible())
            .findFirst()
            .orElseThrow(() -> missing(target, name));
    try {
      return field.get(target);
    } catch (IllegalAccessException refused) {
      throw new IllegalStateException(refused);
    }
  }

  public static String nameOf(Object constant) {
    return ((Enum<?>) constant).name();
  }

  /** A class and those that it extends. */
  public static Stream<Class<?>> lineage(Class<?> type) {
    return Stream.iterate(type, Objects::nonNull, Class::getSuperclass);
  }

  private static IllegalStateException missing(Object target, String name) {
    return new IllegalStateException(target.getClass().getName() + " gives no " + name);
  }

  private static Optional<Method> find(Class<?> type, String name, int arguments) {
    Stream<Method> declared =
        lineage(type).flatMap(owner -> Arrays.stream(owner.getDeclaredMethods()));
    return Stream.concat(Arrays.stream(type.getMethods()), declared)
        .filter(method -> method.getName().equals(name) && method.getParameterCount() == arguments)
        .filter(Method::trySetAccessible)
        .findFirst();
  }

  private static boolean isTrue(Optional<Object> answer) {
    return answer.equals(Optional.of(true));
  }
}
