package sds.agent.inside;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.swing.ButtonGroup;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JRadioButton;
import javax.swing.JTextField;

/** Presses the newer bot dialog's buttons in turn, and prints what the row shows and confirms. */
public final class LaterDialog {
  private LaterDialog() {}

  public static void main(String[] presses) {
    JPanel dialog = new JPanel();
    JTextField name = new JTextField("Princess");
    dialog.add(name);
    Map<String, JRadioButton> buttons =
        Map.of("PRINCESS", new JRadioButton("", true), "CASPAR", new JRadioButton());
    ButtonGroup group = new ButtonGroup();
    buttons.forEach(
        (type, button) -> {
          button.setActionCommand(type);
          group.add(button);
          dialog.add(button);
        });
    BotDialogRow row = new BotDialogRow(dialog, new Bots(request -> {}));
    for (String press : presses) {
      buttons.get(press).setSelected(true);
      String shown =
          List.of(((JPanel) row.getComponent(0)).getComponents()).stream()
              .filter(part -> part.isVisible())
              .map(
                  part ->
                      part instanceof JLabel
                          ? ((JLabel) part).getText()
                          : (String) ((JComboBox<?>) part).getSelectedItem())
              .collect(Collectors.joining(" "));
      System.out.println(name.getText() + " | " + shown);
      row.confirm((bot, level, isNew, words) -> System.out.println("confirmed " + bot + " " + level));
    }
  }
}
