package sds.bridge.bot;

import java.util.List;
import sds.wire.v1.Activation;
import sds.wire.v1.ForceStatus;

/** Hears what an {@link SdsBot} does. Every call comes on the bot's thread and must be brief. */
public interface BotListener {
  /** A game has begun, or the bot has joined one that is under way. No turn has come yet. */
  default void began() {}

  /** A turn was answered, by the service or, where the activation names a fallback, without it. */
  default void activated(Activation activation) {}

  /** The forces' status differs from the last one heard. */
  default void forcesChanged(List<ForceStatus> forces) {}

  /** A line from the bridge, which anyone may hear. It may quote a unit's name. */
  default void notice(String text) {}

  /** A line from the service, which may give away what the bot means to do. */
  default void intention(String text) {}

  /** The recording could not be written, for this cause. */
  default void unrecorded(String cause) {}

  /** The memory and the roster are as the next request will find them. */
  default void remembered() {}

  /** The game that began is over for the bot: "won", "lost", "drawn" or "unfinished". */
  default void ended(String result) {}

  /** The bot has left the server. It comes once, and last. */
  default void left() {}
}
