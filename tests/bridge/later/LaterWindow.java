package sds.bridge.play;

import java.awt.Component;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.JPopupMenu;
import javax.swing.MenuElement;
import javax.swing.MenuSelectionManager;
import megamek.client.Client;
import megamek.common.Board;
import megamek.common.Coords;
import sds.bridge.bot.BotListener;

/** Does what the player's program does with a seat, with no screen and no agent. */
public final class LaterWindow {
  private LaterWindow() {}

  /** A seat that nobody attends to, and that plays as soon as its game begins. */
  public static Resident seat(String name, int port, String service) {
    Resident seat =
        new Resident(name, "localhost", port, service, made -> {}, new CompletableFuture<>());
    seat.addListener(
        new BotListener() {
          @Override
          public void began() {
            seat.release("began");
          }
        });
    return seat;
  }

  /** The entries that a right click on a hex brings up, each by its path through the menus. */
  public static Map<String, JMenuItem> rightClick(Client player, int x, int y) {
    MapMenu popup = new MapMenu(player, new Coords(x, y));
    MenuSelectionManager.defaultManager().setSelectedPath(new MenuElement[] {popup});
    MenuSelectionManager.defaultManager().clearSelectedPath();
    Map<String, JMenuItem> entries = new LinkedHashMap<>();
    collect("", popup.getComponents(), entries);
    return entries;
  }

  private static void collect(String path, Component[] parts, Map<String, JMenuItem> entries) {
    for (Component part : parts) {
      if (part instanceof JMenu) {
        collect(path + ((JMenu) part).getText() + " > ", ((JMenu) part).getMenuComponents(), entries);
      } else if (part instanceof JMenuItem) {
        entries.put(path + ((JMenuItem) part).getText(), (JMenuItem) part);
      }
    }
  }

  @SuppressWarnings({"serial", "unused"})
  private static final class MapMenu extends JPopupMenu {
    private final Coords coords;
    private final Board board;
    final Client client;

    MapMenu(Client client, Coords coords) {
      this.client = client;
      this.coords = coords;
      board = client.getGame().getBoard();
    }
  }
}
