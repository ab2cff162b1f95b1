package sds.agent.inside;

import java.awt.AWTEvent;
import java.awt.EventQueue;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.event.WindowEvent;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import javax.swing.JDialog;
import javax.swing.JFrame;

/**
 * All that SDS shows in the player's program. Any thread may call it. It does not touch Swing until
 * the program has a window, because the program sets Swing up in its own way first.
 */
final class Screen {
  private static final Set<String> OFFERING_PRINCESS =
      Set.of("ScenarioDialog", "ReplacePlayersDialog", "EditBotsDialog");

  private final Consumer<List<Object>> python;
  private final CompletableFuture<Void> firstWindow = new CompletableFuture<>();
  private final Set<String> warned = ConcurrentHashMap.newKeySet();
  private final Set<String> princessChosen = ConcurrentHashMap.newKeySet();
  private final Set<String> princesses = ConcurrentHashMap.newKeySet();
  private final SdsMenu menu;
  private final Bots bots;
  private volatile String progress = "";
  private volatile boolean retired;
  private CompletableFuture<Void> lastChange = firstWindow;

  Screen(Consumer<List<Object>> python) {
    this.python = python;
    bots = new Bots(python);
    menu = new SdsMenu(bots, this::openReport);
  }

  /** Notices when Swing comes into use, and from then on looks at each window that opens. */
  ClassFileTransformer watcher() {
    return new ClassFileTransformer() {
      @Override
      public byte[] transform(
          ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] file) {
        if ("javax/swing/JRootPane".equals(name)) {
          CompletableFuture.runAsync(Screen.this::watchWindows);
        }
        return null;
      }
    };
  }

  /** Tells the player something, once. */
  void warn(String text) {
    if (warned.add(text)) {
      System.err.println(text);
      later(() -> Notices.warn(text));
    }
  }

  /** Tells the player why SDS has gone, and takes its controls away. */
  void retire(String why) {
    retired = true;
    warn(why + " Princess plays every bot until the program is started again through SDS.");
    later(menu::retire);
  }

  void showProgress(String text) {
    progress = text;
    later(() -> menu.showProgress(text));
  }

  Bots bots() {
    return bots;
  }

  void showBots(List<String> seated, Map<String, Integer> levels, boolean morale) {
    bots.update(seated, levels, morale);
    later(menu::refresh);
  }

  void offerReport(String seat, String outcome, String file) {
    later(
        () -> {
          menu.addReport(seat, file);
          Notices.offerReport(seat, outcome, () -> openReport(file));
        });
  }

  /** Whether the player has just asked for a new bot of this name to be Princess herself. */
  boolean wasPrincessChosen(String name) {
    boolean chosen = princessChosen.remove(name);
    if (chosen) {
      princesses.add(name);
    } else {
      princesses.remove(name);
    }
    return chosen;
  }

  /** The result of SDS's getting ready, or null if the player would rather not wait for it. */
  String awaitReady(CompletableFuture<String> ready) {
    if (!firstWindow.isDone()) {
      return ready.join();
    }
    Notices.await(ready, () -> progress);
    return ready.getNow(null);
  }

  private void openReport(String file) {
    python.accept(List.of("report", file));
  }

  private void watchWindows() {
    Toolkit.getDefaultToolkit()
        .addAWTEventListener(
            event -> {
              int kind = event.getID();
              if (kind == WindowEvent.WINDOW_OPENED || kind == WindowEvent.WINDOW_ACTIVATED) {
                safely(() -> furnish(((WindowEvent) event).getWindow()));
              }
            },
            AWTEvent.WINDOW_EVENT_MASK);
  }

  private void furnish(Window window) {
    firstWindow.complete(null);
    String kind = window.getClass().getSimpleName();
    if (window instanceof JFrame) {
      menu.addTo((JFrame) window);
    } else if (!retired && kind.equals("BotConfigDialog")) {
      BotDialogRow.addTo((JDialog) window, bots, this::confirm);
    } else if (!retired && OFFERING_PRINCESS.contains(kind)) {
      Dialogs.addHint((JDialog) window);
    }
  }

  private void confirm(String name, int level, boolean isNew, ObjectivesRow.Words objectives) {
    if (isNew && level == Levels.PRINCESS) {
      princessChosen.add(name);
    } else if (!isNew && level != Levels.PRINCESS && princesses.contains(name)) {
      warn(name + " was added as Princess. To have SDS now, remove the bot and add it again.");
    }
    bots.chooseLevel(name, level);
    bots.setObjectives(name, objectives, isNew);
  }

  private void later(Runnable change) {
    // Changes that wait for the first window must stay in order, so each follows the one before.
    synchronized (firstWindow) {
      lastChange = lastChange.thenRun(() -> EventQueue.invokeLater(() -> safely(change)));
    }
  }

  /** MegaMek would show an uncaught exception as a crash of its own. */
  private static void safely(Runnable change) {
    try {
      change.run();
    } catch (RuntimeException | LinkageError failure) {
      failure.printStackTrace();
    }
  }
}
