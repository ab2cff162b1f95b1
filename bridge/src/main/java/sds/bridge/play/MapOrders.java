package sds.bridge.play;

import java.awt.Font;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.JPopupMenu;
import javax.swing.MenuElement;
import javax.swing.MenuSelectionManager;
import javax.swing.event.ChangeEvent;
import javax.swing.event.ChangeListener;
import megamek.client.Client;
import megamek.common.Coords;
import megamek.common.Entity;
import megamek.common.Player;
import megamek.common.Terrains;
import sds.bridge.encode.Hexes;
import sds.bridge.encode.View;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;
import sds.bridge.seam.Later;

/**
 * Adds orders for one seat to the menu that opens when its teammate right-clicks the map. Each is
 * sent as that player's own line of team chat, and names only what that player can see.
 */
@PartOf(Feature.MAP_ORDERS)
final class MapOrders implements ChangeListener {
  private volatile String seat = "";
  private volatile List<Detachment> forces = List.of();

  /** Offers orders for these forces from now on. With none, it offers nothing. */
  void offer(String seatName, List<Detachment> present) {
    MenuSelectionManager.defaultManager().removeChangeListener(this);
    seat = seatName;
    forces = present;
    if (!present.isEmpty()) {
      MenuSelectionManager.defaultManager().addChangeListener(this);
    }
  }

  /** Swing selects a pop-up menu just before it lays the menu out and shows it. */
  @Override
  public void stateChanged(ChangeEvent event) {
    MenuElement[] path = MenuSelectionManager.defaultManager().getSelectedPath();
    if (path.length == 1 && path[0].getClass().getSimpleName().equals("MapMenu")) {
      Feature.MAP_ORDERS.run(() -> addTo((JPopupMenu) path[0]));
    }
  }

  private void addTo(JPopupMenu popup) {
    if (popup.getClientProperty(this) != null) {
      return;
    }
    popup.putClientProperty(this, true);
    Client client = (Client) Later.field(popup, "client");
    Coords hex = (Coords) Later.field(popup, "coords");
    View view = new View(client.getGame(), client.getLocalPlayer());
    Player bot = View.playerNamed(view.game(), seat).orElse(null);
    boolean onMainBoard =
        hex != null
            && Later.field(popup, "board") == view.game().getBoard()
            && view.game().getBoard().contains(hex);
    if (onMainBoard && !view.isEnemy(bot)) {
      Font font = popup.getComponentCount() > 0 ? popup.getComponent(0).getFont() : popup.getFont();
      popup.insert(new Click(client, view, hex, font).menu(bot), 0);
    }
  }

  /** The orders that fit one click. */
  private final class Click {
    private final Client client;
    private final Font font;
    private final String place;
    private final boolean building;
    private final List<Entity> enemies = new ArrayList<>();
    private final List<Entity> friends = new ArrayList<>();

    Click(Client client, View view, Coords hex, Font font) {
      this.client = client;
      this.font = font;
      place = Hexes.number(hex);
      building = view.game().getBoard().getHex(hex).containsTerrain(Terrains.BUILDING);
      for (Entity unit : view.units()) {
        if (view.isOnBoard(unit) && hex.equals(unit.getPosition())) {
          (view.isEnemy(unit.getOwner()) ? enemies : friends).add(unit);
        }
      }
    }

    JMenu menu(Player bot) {
      JMenu menu = plain(new JMenu(), "Orders for " + seat);
      List<Detachment> offered = new ArrayList<>(forces);
      offered.addAll(
          friends.stream()
              .filter(unit -> unit.getOwnerId() == bot.getId() && View.isCombatant(unit))
              .map(Detachment::of)
              .collect(Collectors.toList()));
      for (Detachment who : offered) {
        menu.add(ordersFor(who));
      }
      return menu;
    }

    private JMenu ordersFor(Detachment who) {
      JMenu menu = plain(new JMenu(), who.name);
      boolean clicked = who.address.startsWith("#");
      for (Entity enemy : enemies) {
        menu.add(order(who, "Attack " + enemy.getShortName(), "attack #" + enemy.getId()));
        menu.add(order(who, "Spare " + enemy.getShortName(), "spare #" + enemy.getId()));
      }
      if (who.moves && !clicked) {
        menu.add(order(who, "Go to " + place, "go " + place));
      }
      if (who.moves) {
        menu.add(order(who, "Hold " + place, "hold " + place));
      }
      if (building && friends.isEmpty()) {
        menu.add(order(who, "Attack the building at " + place, "attack " + place));
      }
      if (who.shells && friends.isEmpty()) {
        menu.add(order(who, "Shell " + place, "shell " + place));
      }
      if (who.carries) {
        menu.add(order(who, "Unload at " + place, "unload " + place));
      }
      menu.addSeparator();
      menu.add(order(who, "Cancel orders", "resume"));
      return menu;
    }

    private JMenuItem order(Detachment who, String label, String words) {
      JMenuItem item = plain(new JMenuItem(), label);
      String line = Seat.TEAM_CHAT + seat + ": " + (who.address + " " + words).strip();
      item.addActionListener(event -> Feature.MAP_ORDERS.run(() -> client.sendChat(line)));
      return item;
    }

    /** Swing would draw a name that begins with a tag as HTML. */
    private <T extends JMenuItem> T plain(T item, String text) {
      item.putClientProperty("html.disable", true);
      item.setText(text);
      item.setFont(font);
      return item;
    }
  }
}
