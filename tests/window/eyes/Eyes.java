import java.awt.Component;
import java.awt.Container;
import java.awt.Dialog;
import java.awt.EventQueue;
import java.awt.Frame;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Window;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import javax.swing.AbstractButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JList;
import javax.swing.JTabbedPane;
import javax.swing.JTable;
import javax.swing.JTree;
import javax.swing.text.JTextComponent;

/**
 * A Java agent that tells a test what is on the screen and where, so that it can click there. It
 * changes nothing. When a file "ask" appears in its folder, it writes "seen", a line for each thing.
 */
public final class Eyes {
  private static final int POLL_MILLIS = 50;

  private final List<String> lines = new ArrayList<>();
  private String title;

  private Eyes() {}

  /** Starts watching the folder. */
  public static void premain(String folder) {
    Thread watcher = new Thread(() -> watch(Path.of(folder)), "Eyes");
    watcher.setDaemon(true);
    watcher.start();
  }

  private static void watch(Path folder) {
    while (true) {
      try {
        Thread.sleep(POLL_MILLIS);
        if (isSwingRunning() && Files.deleteIfExists(folder.resolve("ask"))) {
          Eyes eyes = new Eyes();
          EventQueue.invokeAndWait(eyes::look);
          Path written = Files.write(folder.resolve("part"), eyes.lines);
          Files.move(written, folder.resolve("seen"), StandardCopyOption.ATOMIC_MOVE);
        }
      } catch (Exception failure) {
        failure.printStackTrace();
      }
    }
  }

  private static boolean isSwingRunning() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().startsWith("AWT-EventQueue"));
  }

  private void look() {
    for (Window window : Window.getWindows()) {
      title = window instanceof Frame ? ((Frame) window).getTitle() : "";
      title = window instanceof Dialog ? ((Dialog) window).getTitle() : title;
      visit(window);
    }
  }

  private void visit(Component part) {
    if (!part.isShowing()) {
      return;
    }
    Rectangle whole = new Rectangle(part.getSize());
    if (part instanceof JComboBox) {
      note(part, "choice", ((JComboBox<?>) part).getSelectedItem(), whole);
    } else if (part instanceof AbstractButton) {
      note(part, part.isEnabled() ? "button" : "disabled", textOf(part), whole);
    } else if (part instanceof JLabel) {
      note(part, "label", textOf(part), whole);
    } else if (part instanceof JTextComponent) {
      note(part, "text", ((JTextComponent) part).getText(), whole);
    } else if (!visitRows(part) && part instanceof Container) {
      for (Component child : ((Container) part).getComponents()) {
        visit(child);
      }
    }
  }

  /** Notes the rows or tabs of a component that has them, and says whether that is all it has. */
  private boolean visitRows(Component part) {
    if (part instanceof JTable) {
      JTable table = (JTable) part;
      for (int row = 0; row < table.getRowCount(); row++) {
        List<String> cells = new ArrayList<>();
        for (int column = 0; column < table.getColumnCount(); column++) {
          cells.add(textOf(table.prepareRenderer(table.getCellRenderer(row, column), row, column)));
        }
        note(part, "row", String.join(" | ", cells), table.getCellRect(row, 0, false));
      }
    } else if (part instanceof JList) {
      JList<?> list = (JList<?>) part;
      for (int row = 0; row < list.getModel().getSize(); row++) {
        note(part, "row", list.getModel().getElementAt(row), list.getCellBounds(row, row));
      }
    } else if (part instanceof JTabbedPane) {
      JTabbedPane tabs = (JTabbedPane) part;
      for (int tab = 0; tab < tabs.getTabCount(); tab++) {
        note(part, "tab", tabs.getTitleAt(tab), tabs.getBoundsAt(tab));
      }
    }
    return part instanceof JTable || part instanceof JList || part instanceof JTree;
  }

  private static String textOf(Component part) {
    if (part instanceof AbstractButton) {
      return ((AbstractButton) part).getText();
    }
    return part instanceof JLabel ? ((JLabel) part).getText() : "";
  }

  private void note(Component part, String kind, Object text, Rectangle area) {
    Rectangle visible = area == null ? null : ((JComponent) part).getVisibleRect().intersection(area);
    if (visible == null || visible.isEmpty()) {
      return;
    }
    Point origin = part.getLocationOnScreen();
    String words = String.valueOf(text).replaceAll("<[^>]*>|&nbsp;", " ").replaceAll("\\s+", " ");
    String x = String.valueOf(origin.x + (int) visible.getCenterX());
    String y = String.valueOf(origin.y + (int) visible.getCenterY());
    lines.add(String.join("\t", String.valueOf(title), kind, words.strip(), x, y));
  }
}
