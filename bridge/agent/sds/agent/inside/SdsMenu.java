package sds.agent.inside;

import java.awt.Font;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import javax.swing.JCheckBoxMenuItem;
import javax.swing.JFrame;
import javax.swing.JMenu;
import javax.swing.JMenuBar;
import javax.swing.JMenuItem;
import javax.swing.JRadioButtonMenuItem;

/** The SDS menu of each of the program's windows: who plays each bot, morale and the reports. */
final class SdsMenu {
  private static final String NAME = "SDS";

  private final Bots bots;
  private final Consumer<String> onReport;

  /** The bars that have the menu, kept only for as long as their windows are. */
  private final Map<JMenuBar, Boolean> bars = new WeakHashMap<>();

  private final Map<String, String> reports = new LinkedHashMap<>();
  private String progress = "";
  private boolean retired;

  SdsMenu(Bots bots, Consumer<String> onReport) {
    this.bots = bots;
    this.onReport = onReport;
  }

  void addTo(JFrame frame) {
    JMenuBar bar = frame.getJMenuBar();
    if (bar != null && bar.getMenuCount() > 0 && menuOf(bar) == null) {
      JMenu menu = new JMenu();
      menu.setName(NAME);
      menu.setFont(bar.getComponent(0).getFont());
      bar.add(menu);
      bars.put(bar, true);
      fill(menu);
    }
  }

  void showProgress(String text) {
    progress = text;
    refresh();
  }

  void addReport(String seat, String file) {
    reports.put(seat, file);
    refresh();
  }

  void retire() {
    retired = true;
    refresh();
  }

  private static JMenu menuOf(JMenuBar bar) {
    for (int place = 0; place < bar.getMenuCount(); place++) {
      JMenu menu = bar.getMenu(place);
      if (menu != null && NAME.equals(menu.getName())) {
        return menu;
      }
    }
    return null;
  }

  void refresh() {
    for (JMenuBar bar : bars.keySet()) {
      if (menuOf(bar) != null) {
        fill(menuOf(bar));
      }
    }
  }

  private void fill(JMenu menu) {
    Font font = menu.getFont();
    menu.removeAll();
    menu.setText(retired ? "SDS (off)" : progress.isEmpty() ? NAME : "SDS: " + progress);
    if (retired || bots.seated().isEmpty()) {
      String remark = retired ? "Princess plays every bot" : "Bots that you add are SDS";
      menu.add(plain(new JMenuItem(), remark, font)).setEnabled(false);
    }
    if (!retired) {
      bots.seated().forEach(name -> menu.add(choicesFor(name, font)));
      JMenuItem morale = menu.add(plain(new JCheckBoxMenuItem(), "Give up hopeless battles", font));
      morale.setSelected(bots.haveMorale());
      morale.addActionListener(event -> bots.chooseMorale(morale.isSelected()));
      reports.forEach(
          (seat, file) ->
              menu.add(plain(new JMenuItem(), "Open the last battle report of " + seat, font))
                  .addActionListener(event -> onReport.accept(file)));
    }
    menu.revalidate();
  }

  private JMenu choicesFor(String name, Font font) {
    int present = bots.levelOf(name);
    JMenu choices = plain(new JMenu(), name + " is played by", font);
    for (int level : Levels.ALL) {
      JMenuItem choice = plain(new JRadioButtonMenuItem(), Levels.label(level), font);
      choice.setSelected(level == present);
      choice.addActionListener(event -> bots.chooseLevel(name, level));
      choices.add(choice);
    }
    return choices;
  }

  /** Swing would draw a name that begins with a tag as HTML. */
  private static <T extends JMenuItem> T plain(T item, String text, Font font) {
    item.putClientProperty("html.disable", true);
    item.setText(text);
    item.setFont(font);
    return item;
  }
}
