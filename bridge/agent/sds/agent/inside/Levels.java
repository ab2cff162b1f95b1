package sds.agent.inside;

import java.util.List;

/** Who can play a seat: SDS at one of its levels, or Princess. */
final class Levels {
  static final int PRINCESS = 0;
  static final int STRONGEST = 5;

  /** In the order in which they are offered. */
  static final List<Integer> ALL = List.of(STRONGEST, 4, 3, 2, 1, PRINCESS);

  private Levels() {}

  static String label(int level) {
    if (level == PRINCESS) {
      return "Princess";
    }
    String remark = level == STRONGEST ? " (strongest)" : level == 1 ? " (for beginners)" : "";
    return "SDS, level " + level + remark;
  }
}
