package sds.agent.inside;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Container;
import java.awt.Insets;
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

  /** Puts a row above all that a dialog holds, and grows the dialog if it is then too small. */
  static void putOnTop(JDialog dialog, JComponent row) {
    JPanel whole = new JPanel(new BorderLayout());
    whole.add(row, BorderLayout.NORTH);
    whole.add(dialog.getContentPane(), BorderLayout.CENTER);
    dialog.setContentPane(whole);
    // MegaMek remembers a dialog's size, so growing it each time would add up.
    int height = dialog.getHeight() + row.getPreferredSize().height;
    Insets frame = dialog.getInsets();
    dialog.setSize(
        Math.max(dialog.getWidth(), row.getPreferredSize().width + frame.left + frame.right),
        Math.max(dialog.getHeight(), Math.min(height, dialog.getPreferredSize().height)));
    dialog.validate();
  }

  /** A component and all that it holds, in the order of their layout. */
  static Stream<Component> parts(Component whole) {
    Component[] children =
        whole instanceof Container ? ((Container) whole).getComponents() : new Component[0];
    return Stream.concat(Stream.of(whole), Arrays.stream(children).flatMap(Dialogs::parts));
  }
}
