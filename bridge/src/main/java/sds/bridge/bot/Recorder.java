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
  private boolean closed;

  Recorder(BotOptions options, String player) {
    this.options = options;
    this.player = player;
    closed = options.recording == null;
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
    if (closed || (file == null && entry.hasOutcome())) {
      return;
    }
    closed = true;
    try {
      if (file == null) {
        open();
      }
      entry.writeDelimitedTo(file);
      file.flush();
      closed = entry.hasOutcome();
    } finally {
      if (closed && file != null) {
        file.close();
      }
    }
  }

  private void open() throws IOException {
    Path path = options.recording;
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
