package sds.agent.inside;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.Writer;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import py4j.GatewayServer;
import py4j.reflection.ReflectionUtil;
import py4j.reflection.RootClassLoadingStrategy;
import sds.agent.OwnFirstLoader;

/**
 * SDS's stay in the player's program. It makes the bots that the program asks for, and is what
 * Python talks to. The program does not depend on Python: without it, every bot is Princess.
 */
public final class Session {
  private static final String RESIDENT = "sds.bridge.play.Resident";

  /** What Python is to act on. Each begins with its kind, such as "seat" or "report". */
  private final BlockingQueue<List<Object>> requests = new LinkedBlockingQueue<>();

  /** The service's address, once the bridge is loaded; null if it never will be. */
  private final CompletableFuture<String> service = new CompletableFuture<>();

  private final CompletableFuture<Void> serviceEnded = new CompletableFuture<>();
  private final Screen screen = new Screen(requests::add);

  private Session() {}

  /** Opens the way for Python, and returns the maker of bots. Called by the agent. */
  public static Function<Object[], Object> open(Instrumentation instrumentation)
      throws IOException {
    BufferedReader input =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    String token = input.readLine();
    if (token == null || token.isEmpty()) {
      throw new IOException("No token arrived on standard input.");
    }
    Session session = new Session();
    instrumentation.addTransformer(session.screen.watcher());
    instrumentation.addTransformer(
        new BotSwap(why -> session.screen.warn(why + " Some bots may be Princess.")));
    PrintStream python = System.out;
    System.setOut(System.err);
    // The gateway's threads take after this one, and so do not keep the program alive.
    Thread server = new Thread(() -> session.serve(token, input, python), "SDS gateway");
    server.setDaemon(true);
    server.start();
    return arguments ->
        session.bot((String) arguments[0], (String) arguments[1], (Integer) arguments[2]);
  }

  /** The next request, or null if none comes in time. */
  public List<Object> next(double seconds) throws InterruptedException {
    return requests.poll(Math.round(seconds * 1000), TimeUnit.MILLISECONDS);
  }

  /** Loads the bridge. Bots are SDS from now on, unless this gives a reason why not. */
  public String load(List<String> classpath, String address) {
    try {
      OwnFirstLoader loader = (OwnFirstLoader) Session.class.getClassLoader();
      for (String entry : classpath) {
        loader.add(entry);
      }
      Class.forName(RESIDENT).getMethod("require").invoke(null);
      service.complete(address);
      return "";
    } catch (IOException | ReflectiveOperationException | LinkageError failure) {
      failure.printStackTrace();
      return describe(failure);
    }
  }

  /** Gives up for the rest of the program's run, and tells the player why. */
  public void giveUp(String why) {
    service.complete(null);
    if (serviceEnded.complete(null)) {
      screen.retire(why);
    }
  }

  /** Shows what SDS is busy with, or nothing if it is empty. */
  public void showProgress(String text) {
    screen.showProgress(text);
  }

  /** Shows how each bot that is seated plays, and remembers the levels of others by name. */
  public void showBots(List<String> seated, Map<String, Integer> levels, boolean morale) {
    screen.showBots(List.copyOf(seated), Map.copyOf(levels), morale);
  }

  /** Offers a battle report, which Python opens if it is asked for. */
  public void offerReport(String seat, String outcome, String file) {
    screen.offerReport(seat, outcome, file);
  }

  /** Tells the player something, once. */
  public void warn(String text) {
    screen.warn(text);
  }

  private void serve(String token, BufferedReader input, PrintStream python) {
    try {
      ReflectionUtil.setClassLoadingStrategy(new RootClassLoadingStrategy());
      GatewayServer server =
          new GatewayServer.GatewayServerBuilder(this)
              .javaAddress(InetAddress.getByName("127.0.0.1"))
              .javaPort(0)
              .authToken(token)
              .build();
      server.start();
      python.println("sds gateway " + server.getListeningPort());
      python.flush();
      input.transferTo(Writer.nullWriter());
      server.shutdown();
      giveUp("SDS's service has ended, perhaps because its terminal was closed.");
    } catch (IOException | RuntimeException | LinkageError failure) {
      python.println("sds gateway failed");
      giveUp("SDS could not reach its service: " + describe(failure));
    }
  }

  private Object bot(String name, String host, int port) {
    if (isForWindowOfItsOwn()) {
      screen.warn("A bot with a window of its own is Princess. `sds play` sends SDS to a game.");
    } else if (!screen.wasPrincessChosen(name) && screen.awaitReady(service) != null) {
      try {
        return serviceEnded.isDone() ? princess(name, host, port) : resident(name, host, port);
      } catch (ReflectiveOperationException | LinkageError failure) {
        failure.printStackTrace();
        screen.warn(
            "SDS could not take the seat, so " + name + " is Princess. " + describe(failure));
      }
    }
    return princess(name, host, port);
  }

  /**
   * The main menu's "Connect as a bot" draws the game from the bot's own copy, which only Princess
   * shares. The newest lobby adds its bots through a method of the same name.
   */
  private static boolean isForWindowOfItsOwn() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames.anyMatch(
                    frame ->
                        frame.getMethodName().equals("connectBot")
                            && frame.getClassName().endsWith(".MegaMekGUI")));
  }

  private Object resident(String name, String host, int port) throws ReflectiveOperationException {
    ObjectivesRow.Words words = screen.bots().seat(name);
    Consumer<Object> onConnected =
        seat -> requests.add(List.of("seat", name, seat, words.text, words.ours));
    Thread thread = Thread.currentThread();
    ClassLoader theirs = thread.getContextClassLoader();
    thread.setContextClassLoader(Session.class.getClassLoader()); // libraries look for parts there
    try {
      return Class.forName(RESIDENT)
          .getConstructor(
              String.class,
              String.class,
              int.class,
              String.class,
              Consumer.class,
              CompletionStage.class)
          .newInstance(name, host, port, service.join(), onConnected, serviceEnded);
    } finally {
      thread.setContextClassLoader(theirs);
    }
  }

  private static Object princess(String name, String host, int port) {
    try {
      return Class.forName(BotSwap.PRINCESS.replace('/', '.'))
          .getConstructor(String.class, String.class, int.class)
          .newInstance(name, host, port);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException("Princess could not be made", failure);
    }
  }

  private static String describe(Throwable failure) {
    Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
    return cause instanceof IllegalArgumentException ? cause.getMessage() : cause.toString();
  }
}
