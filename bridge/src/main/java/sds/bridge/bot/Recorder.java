package sds.bridge.bot;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import sds.wire.v1.Activation;
import sds.wire.v1.RecordingEntry;
import sds.wire.v1.RecordingHeader;

/**
 * Writes a recording, flushed after each entry so that a crash loses only the last. The file is not
 * touched until there is something to put in it.
 */
final class Recorder {
  private static final int VERSION = 1;

  private final BotOptions options;
  private final String player;
  private final Set<String> boards = new HashSet<>();
  private OutputStream file;

  /** The file that was last closed, which is never written again. */
  private Path finished;

  Recorder(BotOptions options, String player) {
    this.options = options;
    this.player = player;
  }

  /** An activation as it is recorded: its board is whole only the first time. */
  Activation condense(Activation activation) {
    boolean known = !boards.add(activation.getRequest().getBattle().getBoard().getKey());
    return known
        ? activation.toBuilder()
            .setRequest(ServiceLink.withoutBoard(activation.getRequest()))
            .build()
        : activation;
  }

  /** Adds an entry, and closes the file after the outcome. After a failure it writes no more. */
  void write(RecordingEntry entry) throws IOException {
    if (entry.hasOutcome()) {
      boards.clear();
    }
    Path path = options.recording;
    if (path == null || path.equals(finished) || (file == null && entry.hasOutcome())) {
      return;
    }
    boolean more = false;
    try {
      if (file == null) {
        open(path);
      }
      entry.writeDelimitedTo(file);
      file.flush();
      more = !entry.hasOutcome();
    } finally {
      if (!more) {
        close(path);
      }
    }
  }

  private void close(Path path) throws IOException {
    finished = path;
    OutputStream closing = file;
    file = null;
    if (closing != null) {
      closing.close();
    }
  }

  private void open(Path path) throws IOException {
    boolean adding = options.continuing && Files.exists(path) && Files.size(path) > 0;
    StandardOpenOption start =
        adding ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING;
    OutputStream raw = Files.newOutputStream(path, StandardOpenOption.CREATE, start);
    file = new GZIPOutputStream(new BufferedOutputStream(raw), true);
    if (!adding) {
      RecordingHeader.Builder header =
          RecordingHeader.newBuilder()
              .setFormat("sds-recording")
              .setVersion(VERSION)
              .setPlayer(player)
              .setStarted(Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
      RecordingEntry.newBuilder().setHeader(header).build().writeDelimitedTo(file);
    }
  }
}
