package sds.bridge.bot;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import sds.wire.v1.Activation;
import sds.wire.v1.ForceStatus;
import sds.wire.v1.Instruction;
import sds.wire.v1.Outcome;
import sds.wire.v1.Phase;
import sds.wire.v1.RecordingEntry;

/** Passes what happens to the tally, the recording and the listeners. */
final class Journal {
  private static final Logger LOG = LogManager.getLogger(Journal.class);

  final Tally tally = new Tally();
  final List<BotListener> listeners = new CopyOnWriteArrayList<>();

  private final Recorder recorder;
  private final Set<String> said = new HashSet<>();
  private volatile List<ForceStatus> forces = List.of();

  Journal(Recorder recorder) {
    this.recorder = recorder;
  }

  List<ForceStatus> forces() {
    return forces;
  }

  /** Enters a turn or a review. */
  void enter(Activation activation) {
    if (activation.getRequest().getPhase() != Phase.PHASE_REVIEW) {
      tally.count(activation);
      tell(listener -> listener.activated(activation));
    }
    // A turn that could not even be encoded has nothing to replay.
    if (activation.getRequest().hasBattle()) {
      record(RecordingEntry.newBuilder().setActivation(recorder.condense(activation)));
    }
    if (activation.getFallback().isEmpty()) {
      List<ForceStatus> reported = activation.getResponse().getForcesList();
      if (!reported.isEmpty() && !reported.equals(forces)) {
        forces = reported;
        tell(listener -> listener.forcesChanged(reported));
      }
      activation.getResponse().getNoticesList().forEach(this::intention);
    }
  }

  void enter(Instruction instruction) {
    record(RecordingEntry.newBuilder().setInstruction(instruction));
  }

  /** Begins a game, with nothing kept from the one before. */
  void open() {
    said.clear();
    forces = List.of();
    tell(BotListener::began);
  }

  void close(String result) {
    record(RecordingEntry.newBuilder().setOutcome(Outcome.newBuilder().setResult(result)));
    tell(listener -> listener.ended(result));
  }

  void notice(String text) {
    tell(listener -> listener.notice(text));
  }

  /** Gives a notice unless one on the same subject has been given. */
  void noticeOnce(String subject, String text) {
    if (said.add(subject)) {
      notice(text);
    }
  }

  /** Lets a subject be raised again, and says whether it had been. */
  boolean forget(String subject) {
    return said.remove(subject);
  }

  void tell(Consumer<BotListener> news) {
    for (BotListener listener : listeners) {
      try {
        news.accept(listener);
      } catch (RuntimeException failure) {
        LOG.error("A listener failed", failure);
      }
    }
  }

  private void intention(String text) {
    tell(listener -> listener.intention(text));
  }

  private void record(RecordingEntry.Builder builder) {
    RecordingEntry entry = builder.build();
    try {
      recorder.write(entry);
    } catch (IOException failure) {
      tell(listener -> listener.unrecorded(failure.getMessage()));
    }
    if (!entry.hasOutcome()) {
      tell(BotListener::remembered);
    }
  }
}
