package sds.agent.inside;

import java.awt.BorderLayout;
import java.awt.Container;
import java.awt.event.HierarchyEvent;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.JComboBox;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JRadioButton;
import javax.swing.JTextField;
import sds.agent.inside.ObjectivesRow.Words;

/** What SDS adds to MegaMek's bot dialog: the choice of a level or Princess, and objectives. */
final class BotDialogRow extends JPanel {
  private static final long serialVersionUID = 1;

  /** Hears the choice when the dialog is confirmed, before MegaMek makes the bot. */
  interface Confirmation {
    void accept(String name, int level, boolean isNew, Words objectives);
  }

  private final JComboBox<String> choices =
      new JComboBox<>(Levels.ALL.stream().map(Levels::label).toArray(String[]::new));
  private final JLabel remark = new JLabel();
  private final ObjectivesRow objectives;
  private final JTextField name;
  private final boolean isNew;
  private final String herName;
  private final String ourName;

  /** The newer dialog's choice of CASPAR, whose bots are never swapped for SDS. */
  private final Optional<JRadioButton> caspar;

  /** Makes the row for a dialog's contents, and suggests a name for a new bot. */
  BotDialogRow(Container dialog, Bots bots) {
    super(new BorderLayout());
    name = partsOf(dialog, JTextField.class).findFirst().orElseThrow();
    caspar =
        partsOf(dialog, JRadioButton.class)
            .filter(button -> "CASPAR".equals(button.getActionCommand()))
            .findFirst();
    isNew = name.isEnabled();
    herName = name.getText();
    ourName = freeName(bots.seated());
    int level = bots.levelOf(isNew ? ourName : herName);
    objectives =
        new ObjectivesRow(
            isNew ? Words.NONE : bots.objectivesOf(herName), bots::read, name.getFont());
    JLabel label = new JLabel("Played by:");
    label.setLabelFor(choices);
    label.setDisplayedMnemonic('P');
    choices.setName("SDS level");
    choices.setSelectedIndex(
        Levels.ALL.indexOf(isNew && level == Levels.PRINCESS ? Levels.STRONGEST : level));
    choices.addActionListener(event -> showChoice());
    caspar.ifPresent(button -> button.addItemListener(event -> showChoice()));
    JPanel player = new JPanel();
    List.of(label, choices, remark).forEach(player::add);
    add(player, BorderLayout.NORTH);
    add(objectives, BorderLayout.CENTER);
    Dialogs.parts(this).forEach(part -> part.setFont(name.getFont()));
    showChoice();
  }

  /** Adds the row, unless the dialog has it. */
  static void addTo(JDialog dialog, Bots bots, Confirmation confirmation) {
    if (Dialogs.parts(dialog).anyMatch(BotDialogRow.class::isInstance)) {
      return;
    }
    BotDialogRow row = new BotDialogRow(dialog, bots);
    Dialogs.putOnTop(dialog, row);
    dialog.setTitle(dialog.getTitle().replace("Princess ", ""));
    // This event, unlike a window's, comes before the call that showed the dialog returns.
    dialog.addHierarchyListener(
        event -> {
          boolean shownOrHidden = (event.getChangeFlags() & HierarchyEvent.SHOWING_CHANGED) != 0;
          if (shownOrHidden && !dialog.isShowing() && wasConfirmed(dialog)) {
            row.confirm(confirmation);
          }
        });
  }

  void confirm(Confirmation confirmation) {
    if (!isCaspar()) {
      confirmation.accept(name.getText(), level(), isNew, objectives.words());
    }
  }

  private int level() {
    return Levels.ALL.get(choices.getSelectedIndex());
  }

  private boolean isCaspar() {
    return caspar.filter(JRadioButton::isSelected).isPresent();
  }

  private void showChoice() {
    boolean ours = !isCaspar() && level() != Levels.PRINCESS;
    choices.setVisible(!isCaspar());
    objectives.setVisible(ours);
    remark.setText(ours ? "SDS heeds every setting below." : isCaspar() ? "CASPAR" : "");
    if (isNew && List.of(herName, ourName).contains(name.getText())) {
      name.setText(ours ? ourName : herName);
    }
  }

  private static <T> Stream<T> partsOf(Container dialog, Class<T> kind) {
    return Dialogs.parts(dialog).filter(kind::isInstance).map(kind::cast);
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
