package sds.bridge.bot;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import sds.wire.v1.Activation;
import sds.wire.v1.Phase;

/** Counts a bot's turns by who decided them. Any thread may read it. */
public final class Tally {
  private int activations;
  private int dropped;
  private final Map<String, Integer> fallbacks = new TreeMap<>();
  private final List<Double> moveSeconds = new ArrayList<>();

  synchronized void count(Activation activation) {
    activations++;
    dropped += activation.getDropped();
    if (!activation.getFallback().isEmpty()) {
      fallbacks.merge(activation.getFallback(), 1, Integer::sum);
    } else if (activation.getRequest().getPhase() == Phase.PHASE_MOVEMENT) {
      moveSeconds.add((double) activation.getSeconds());
    }
  }

  public synchronized int activations() {
    return activations;
  }

  /** The shots that were ordered and that MegaMek would not have fired. */
  public synchronized int dropped() {
    return dropped;
  }

  public synchronized int bySds() {
    return activations - fallbacks.values().stream().mapToInt(Integer::intValue).sum();
  }

  /** By cause: "deadline", "unavailable", "illegal" or "unsupported". */
  public synchronized Map<String, Integer> fallbacks() {
    return new TreeMap<>(fallbacks);
  }

  /** The time that each move decided by the service took, from turn received to order sent. */
  public synchronized List<Double> moveSeconds() {
    return new ArrayList<>(moveSeconds);
  }
}
