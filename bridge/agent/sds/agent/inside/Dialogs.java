package sds.agent.inside;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Container;
import java.awt.Dimension;
import java.awt.GraphicsConfiguration;
import java.awt.Insets;
import java.awt.Rectangle;
import java.util.Arrays;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JPanel;

/** Adds to MegaMek's dialogs without knowing how they are laid out. */
final class Dialogs {
  private static final String HINT =
      "Where this says Princess, SDS plays. The SDS menu changes that for each bot.";
  private static final int MARGIN = 8;

  private Dialogs() {}

  /** Explains a dialog that offers Princess by name, unless that has been done. */
  static void addHint(JDialog dialog) {
    if (parts(dialog).noneMatch(part -> HINT.equals(part.getName()))) {
      JLabel hint = new JLabel(HINT, JLabel.CENTER);
      hint.setName(HINT);
      hint.setBorder(BorderFactory.createEmptyBorder(MARGIN, MARGIN, MARGIN, MARGIN));
      putOnTop(dialog, hint);
    }
  }

  /** Puts a row above all that a dialog holds, and grows the dialog as far as the screen allows. */
  static void putOnTop(JDialog dialog, JComponent row) {
    JPanel whole = new JPanel(new BorderLayout());
    whole.add(row, BorderLayout.NORTH);
    whole.add(dialog.getContentPane(), BorderLayout.CENTER);
    dialog.setContentPane(whole);
    // MegaMek remembers a dialog's size, so growing it each time would add up.
    Dimension wanted = dialog.getPreferredSize();
    int taller = Math.min(dialog.getHeight() + row.getPreferredSize().height, wanted.height);
    Rectangle screen = usableScreen(dialog);
    int width = Math.min(screen.width, Math.max(dialog.getWidth(), wanted.width));
    int height = Math.min(screen.height, Math.max(dialog.getHeight(), taller));
    dialog.setBounds(
        Math.min(dialog.getX(), screen.x + screen.width - width),
        Math.min(dialog.getY(), screen.y + screen.height - height),
        width,
        height);
    dialog.validate();
  }

  private static Rectangle usableScreen(JDialog dialog) {
    GraphicsConfiguration monitor = dialog.getGraphicsConfiguration();
    Rectangle screen = monitor.getBounds();
    Insets bars = dialog.getToolkit().getScreenInsets(monitor);
    screen.translate(bars.left, bars.top);
    screen.setSize(screen.width - bars.left - bars.right, screen.height - bars.top - bars.bottom);
    return screen;
  }

  /** A component and all that it holds, in the order of their layout. */
  static Stream<Component> parts(Component whole) {
    Component[] children =
        whole instanceof Container ? ((Container) whole).getComponents() : new Component[0];
    return Stream.concat(Stream.of(whole), Arrays.stream(children).flatMap(Dialogs::parts));
  }
}
