package sds.bridge.bot;

import java.util.List;
import sds.wire.v1.Activation;
import sds.wire.v1.ForceStatus;

/** Hears what an {@link SdsBot} does. Every call comes on the bot's thread and must be brief. */
public interface BotListener {
  /** A turn was answered, by the service or, where the activation names a fallback, without it. */
  default void activated(Activation activation) {}

  /** The forces' status differs from the last one heard. */
  default void forcesChanged(List<ForceStatus> forces) {}

  /** A line for the bot's team, from the service or the bridge. It may quote a unit's name. */
  default void notice(String text) {}

  /** The memory and the roster are as the next request will find them. */
  default void remembered() {}

  /** The bot has left the game: "won", "lost", "drawn" or "unfinished". It comes once, and last. */
  default void ended(String result) {}
}
