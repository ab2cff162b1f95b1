package sds.agent.inside;

import java.awt.Dialog;
import java.awt.EventQueue;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import javax.swing.JDialog;
import javax.swing.JOptionPane;
import javax.swing.JProgressBar;
import javax.swing.JTextArea;
import javax.swing.Timer;
import javax.swing.UIManager;

/** SDS's own small windows. Only the one that waits keeps the player from the game. */
final class Notices {
  private static final int COLUMNS = 42;
  private static final int REFRESH_MILLIS = 200;
  private static final String OPEN = "Open the battle report";

  private Notices() {}

  static void warn(String text) {
    showBeside(new JOptionPane(paragraph(text), JOptionPane.WARNING_MESSAGE), "SDS");
  }

  static void offerReport(String seat, String outcome, Runnable open) {
    JOptionPane pane = new JOptionPane(paragraph(outcome), JOptionPane.INFORMATION_MESSAGE);
    pane.setOptions(new Object[] {OPEN, "Close"});
    pane.setInitialValue(OPEN);
    pane.addPropertyChangeListener(
        JOptionPane.VALUE_PROPERTY,
        event -> {
          if (OPEN.equals(event.getNewValue())) {
            open.run();
          }
        });
    showBeside(pane, "SDS: the game is over for " + seat);
  }

  /** Shows progress until something is ready, or the player declines to wait. From any thread. */
  static void await(CompletableFuture<?> ready, Supplier<String> progress) {
    if (ready.isDone()) {
      return;
    }
    if (EventQueue.isDispatchThread()) {
      showProgress(ready, progress);
      return;
    }
    try {
      EventQueue.invokeAndWait(() -> showProgress(ready, progress));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    } catch (InvocationTargetException failure) {
      failure.printStackTrace();
    }
  }

  private static void showProgress(CompletableFuture<?> ready, Supplier<String> progress) {
    JProgressBar bar = new JProgressBar();
    bar.setIndeterminate(true);
    bar.setStringPainted(true);
    bar.setString(progress.get());
    Object[] message = {paragraph("SDS is getting ready. Only its first run takes long."), bar};
    JOptionPane pane = new JOptionPane(message, JOptionPane.PLAIN_MESSAGE);
    pane.setOptions(new Object[] {"Use Princess instead"});
    JDialog dialog = pane.createDialog("SDS is getting ready");
    Timer timer = new Timer(REFRESH_MILLIS, null);
    timer.addActionListener(
        event -> {
          bar.setString(progress.get());
          if (ready.isDone()) {
            dialog.setVisible(false);
          }
        });
    timer.start();
    dialog.setVisible(true);
    timer.stop();
    dialog.dispose();
  }

  /** Shows a pane that stays in reach whatever dialogs the program has open. */
  private static void showBeside(JOptionPane pane, String title) {
    JDialog dialog = pane.createDialog(title);
    dialog.setModal(false);
    dialog.setModalExclusionType(Dialog.ModalExclusionType.APPLICATION_EXCLUDE);
    dialog.setAlwaysOnTop(true);
    // MegaMek's own dialogs open in the middle of the screen.
    dialog.setLocation(dialog.getX(), dialog.getY() / 4);
    pane.addPropertyChangeListener(JOptionPane.VALUE_PROPERTY, event -> dialog.dispose());
    dialog.setVisible(true);
  }

  /** Text that wraps, and is never read as HTML. */
  private static JTextArea paragraph(String text) {
    JTextArea area = new JTextArea(text, 0, COLUMNS);
    area.setEditable(false);
    area.setFocusable(false);
    area.setOpaque(false);
    area.setLineWrap(true);
    area.setWrapStyleWord(true);
    area.setFont(UIManager.getFont("Label.font"));
    area.setSize(area.getPreferredSize().width, Short.MAX_VALUE); // so that it knows its height
    return area;
  }
}
