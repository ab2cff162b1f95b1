package sds.bridge.server;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import megamek.common.Compute;
import megamek.common.InitiativeRoll;
import megamek.common.MMRandom;
import megamek.common.Roll;

/** Two dice always roll one total, and one die one face. The first to roll wins the initiative. */
public final class SteadyDice extends MMRandom {
  private final int total;
  private final int face;
  private final Queue<Integer> showing = new ArrayDeque<>();
  private final Random anythingElse = new Random(0);
  private int initiatives;

  private SteadyDice(int total, int face) {
    this.total = total;
    this.face = face;
  }

  public static void install(int total, int face) {
    Compute.setRNG(new SteadyDice(total, face));
  }

  @Override
  public synchronized Roll d6(int count) {
    if (count == 1) {
      showing.add(face);
    } else if (count == 2) {
      int sum = isForInitiative() ? (initiatives++ % 2 == 0 ? 12 : 2) : total;
      showing.addAll(List.of(sum / 2, sum - sum / 2));
    }
    return super.d6(count);
  }

  @Override
  public synchronized int randomInt(int limit) {
    return showing.isEmpty() ? anythingElse.nextInt(limit) : showing.remove() - 1;
  }

  @Override
  public synchronized float randomFloat() {
    return anythingElse.nextFloat();
  }

  private static boolean isForInitiative() {
    String roller = InitiativeRoll.class.getName();
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().equals(roller)));
  }
}
