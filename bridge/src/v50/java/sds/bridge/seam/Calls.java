package sds.bridge.seam;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;

/** Calls the public methods that only some versions of MegaMek have, or that SDS can do without. */
final class Calls {
  private static final Logger LOG = LogManager.getLogger(Calls.class);
  private static final Map<List<Object>, Optional<Method>> METHODS = new ConcurrentHashMap<>();
  private static final Set<String> REPORTED = ConcurrentHashMap.newKeySet();
  private static final Object NO_ANSWER = new Object();

  private Calls() {}

  /**
   * What a method answers; nothing if it is missing, fails, or answers with another type.
   *
   * @param target an object, or a class for one of its static methods
   * @param arguments none of which may be null
   */
  static <T> Optional<T> ask(Class<T> answer, Object target, String name, Object... arguments) {
    return call(target, name, arguments).filter(answer::isInstance).map(answer::cast);
  }

  /** Calls a method for its effect; false if it is missing or fails. */
  static boolean tell(Object target, String name, Object... arguments) {
    return call(target, name, arguments).isPresent();
  }

  private static Optional<Object> call(Object target, String name, Object[] arguments) {
    Class<?> owner = target instanceof Class ? (Class<?>) target : target.getClass();
    List<Object> key = new ArrayList<>(List.of(owner, name));
    Arrays.stream(arguments).map(Object::getClass).forEach(key::add);
    Method method = METHODS.computeIfAbsent(key, k -> find(owner, name, arguments)).orElse(null);
    if (method == null) {
      report(name + " with " + arguments.length + " arguments is missing");
      return Optional.empty();
    }
    try {
      Object answer = method.invoke(target, arguments);
      return Optional.of(answer == null ? NO_ANSWER : answer);
    } catch (ReflectiveOperationException | RuntimeException failure) {
      Throwable cause = failure.getCause() == null ? failure : failure.getCause();
      report(name + " fails with " + cause.getClass().getName());
      return Optional.empty();
    }
  }

  private static Optional<Method> find(Class<?> owner, String name, Object[] arguments) {
    return Arrays.stream(owner.getMethods())
        .filter(method -> method.getName().equals(name) && takes(method, arguments))
        .findFirst();
  }

  private static boolean takes(Method method, Object[] arguments) {
    MethodType boxed = MethodType.methodType(void.class, method.getParameterTypes()).wrap();
    return boxed.parameterCount() == arguments.length
        && IntStream.range(0, arguments.length)
            .allMatch(at -> boxed.parameterType(at).isInstance(arguments[at]));
  }

  private static void report(String fault) {
    if (REPORTED.add(fault)) {
      LOG.info("In MegaMek {}, {}; SDS does without.", BotSeam.version(), fault);
    }
  }
}
