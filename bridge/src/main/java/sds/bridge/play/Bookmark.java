package sds.bridge.play;

import com.google.common.hash.Hashing;
import java.util.Objects;
import java.util.UUID;
import megamek.client.Client;
import megamek.common.Player;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;

/**
 * Leaves in the server's game, and so in every save of it, the name of what the bot now knows.
 *
 * <p>It goes in the seat's e-mail address, which the server saves, shows to no other player, and
 * never writes to for a bot.
 */
@PartOf(Feature.SAVED_ORDERS)
final class Bookmark {
  private static final String PREFIX = "sds-memory:";
  private static final int DIGITS = 16;

  private String file = UUID.randomUUID().toString();
  private String placed = "";

  /** The bookmark that the game came with, as "FILE/MARK", or an empty string. */
  String found(Client client) {
    placed = "";
    Player me = client.getLocalPlayer();
    String address = me == null ? "" : Objects.toString(me.getEmail(), "");
    return address.startsWith(PREFIX) ? address.substring(PREFIX.length()) : "";
  }

  /** Marks what is known now, and returns the bookmark. */
  String place(Client client, String known) {
    String mark = Hashing.sha256().hashUnencodedChars(known).toString().substring(0, DIGITS);
    String bookmark = file + "/" + mark;
    if (!bookmark.equals(placed)) {
      placed = bookmark;
      send(client, PREFIX + bookmark);
    }
    return bookmark;
  }

  /** Forgets the last game, since a player stays on the server from one to the next. */
  void clear(Client client) {
    file = UUID.randomUUID().toString();
    if (!found(client).isEmpty()) {
      send(client, "");
    }
  }

  private static void send(Client client, String address) {
    client.getLocalPlayer().setEmail(address);
    client.sendPlayerInfo();
  }
}
