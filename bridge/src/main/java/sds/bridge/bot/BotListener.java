package sds.bridge.bot;

import java.util.List;
import sds.wire.v1.Activation;
import sds.wire.v1.ForceStatus;
import sds.wire.v1.RecordingEntry;

/** Hears what an {@link SdsBot} does. Every call comes on the bot's thread and must be brief. */
public interface BotListener {
  /** A turn was answered, by the service or, where the activation names a fallback, without it. */
  default void activated(Activation activation) {}

  /** An entry as a recording has it, whether or not one is kept. Reviews come only this way. */
  default void recorded(RecordingEntry entry) {}

  /** The forces' status differs from the last one heard. */
  default void forcesChanged(List<ForceStatus> forces) {}

  /** A line for the bot's team, from the service or the bridge. It may quote a unit's name. */
  default void notice(String text) {}

  /** A round is over and reviewed: memory and roster are as the next round will find them. */
  default void roundEnded(int round) {}

  /** The bot has left the game: "won", "lost", "drawn" or "unfinished". It comes once, and last. */
  default void ended(String result) {}
}
