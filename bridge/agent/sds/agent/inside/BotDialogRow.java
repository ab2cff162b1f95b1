package sds.agent.inside;

import java.awt.event.HierarchyEvent;
import java.util.List;
import java.util.Map;
import javax.swing.JComboBox;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;

/** The row that SDS adds to MegaMek's bot dialog, to choose SDS and its level, or Princess. */
final class BotDialogRow extends JPanel {
  private static final long serialVersionUID = 1;

  /** Hears the choice when the dialog is confirmed, before MegaMek makes the bot. */
  interface Confirmation {
    void accept(String name, int level, boolean isNew);
  }

  private final JComboBox<String> choices =
      new JComboBox<>(Levels.ALL.stream().map(Levels::label).toArray(String[]::new));
  private final JLabel remark = new JLabel();

  private BotDialogRow(int level) {
    JLabel label = new JLabel("Played by:");
    label.setLabelFor(choices);
    label.setDisplayedMnemonic('P');
    choices.setName("SDS level");
    choices.setSelectedIndex(Levels.ALL.indexOf(level));
    choices.addActionListener(event -> explain());
    add(label);
    add(choices);
    add(remark);
    explain();
  }

  /**
   * Adds the row, unless the dialog has it.
   *
   * @param levels the level last chosen for each name
   * @param seated the bots that SDS attends to now
   */
  static void addTo(
      JDialog dialog, Map<String, Integer> levels, List<String> seated, Confirmation confirmation) {
    if (Dialogs.parts(dialog).anyMatch(BotDialogRow.class::isInstance)) {
      return;
    }
    JTextField name =
        (JTextField)
            Dialogs.parts(dialog).filter(JTextField.class::isInstance).findFirst().orElseThrow();
    boolean isNew = name.isEnabled();
    String herName = name.getText();
    String ourName = freeName(seated);
    if (isNew) {
      name.setText(ourName);
    }
    int level = levels.getOrDefault(name.getText(), Levels.STRONGEST);
    BotDialogRow row =
        new BotDialogRow(isNew && level == Levels.PRINCESS ? Levels.STRONGEST : level);
    row.choices.addActionListener(
        event -> {
          if (isNew && List.of(herName, ourName).contains(name.getText())) {
            name.setText(row.level() == Levels.PRINCESS ? herName : ourName);
          }
        });
    Dialogs.parts(row).forEach(part -> part.setFont(name.getFont()));
    Dialogs.putOnTop(dialog, row);
    dialog.setTitle(dialog.getTitle().replace("Princess ", ""));
    // This event, unlike a window's, comes before the call that showed the dialog returns.
    dialog.addHierarchyListener(
        event -> {
          boolean shownOrHidden = (event.getChangeFlags() & HierarchyEvent.SHOWING_CHANGED) != 0;
          if (shownOrHidden && !dialog.isShowing() && wasConfirmed(dialog)) {
            confirmation.accept(name.getText(), row.level(), isNew);
          }
        });
  }

  private int level() {
    return Levels.ALL.get(choices.getSelectedIndex());
  }

  private void explain() {
    remark.setText(level() == Levels.PRINCESS ? "" : "SDS heeds all below but the sliders.");
  }

  private static String freeName(List<String> seated) {
    String name = "SDS";
    for (int number = 2; seated.contains(name); number++) {
      name = "SDS" + number;
    }
    return name;
  }

  private static boolean wasConfirmed(JDialog dialog) {
    try {
      Object result = dialog.getClass().getMethod("getResult").invoke(dialog);
      return result instanceof Enum && ((Enum<?>) result).name().equals("CONFIRMED");
    } catch (ReflectiveOperationException moved) {
      return true;
    }
  }
}
