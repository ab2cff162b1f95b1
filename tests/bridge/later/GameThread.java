package mekhq;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import megamek.common.OffBoardDirection;

/** Stands in for the thread on which MekHQ runs a scenario, and for what that holds. */
public class GameThread extends Thread {
  private final Scenario scenario = new Scenario();
  private final CountDownLatch over = new CountDownLatch(1);

  public GameThread(String player) {
    super(player);
  }

  /** Adds an objective that is worth some victory points if it is met, and costs one if not. */
  public Aim add(String criterion, String edge, int points) {
    Aim aim = new Aim();
    aim.criterion = Criterion.valueOf(criterion);
    aim.edge = OffBoardDirection.valueOf(edge);
    aim.points = points;
    scenario.objectives.add(aim);
    return aim;
  }

  /** Leaves an objective that has none of the usual methods. */
  public void spoil() {
    scenario.objectives.add(new Object());
  }

  public void finish() throws InterruptedException {
    over.countDown();
    join();
  }

  @Override
  public void run() {
    try {
      over.await();
    } catch (InterruptedException stopped) {
      interrupt();
    }
  }

  enum Criterion { Destroy, ForceWithdraw, Capture, PreventReachMapEdge, Preserve, ReachMapEdge, Custom }

  enum Limit { None, Fixed }

  enum Reward { ScenarioVictory, ScenarioDefeat, SupplyCache }

  static final class Scenario {
    private final List<Object> objectives = new ArrayList<>();

    public List<Object> getScenarioObjectives() { return objectives; }
  }

  static final class Effect {
    public final Reward effectType;
    public final int howMuch;

    Effect(Reward type, int amount) {
      effectType = type;
      howMuch = amount;
    }
  }

  /** A test sets its public fields. */
  public static final class Aim {
    public int percentage = 100;
    public Integer amount;
    public Integer rounds;
    public boolean atMost = true;
    private final Set<String> forces = new HashSet<>();
    private final Set<String> units = new HashSet<>();
    private Criterion criterion;
    private OffBoardDirection edge;
    private int points;

    public Criterion getObjectiveCriterion() { return criterion; }
    public String getDescription() { return "Take the Atlas whole"; }
    public Set<String> getAssociatedForceNames() { return forces; }
    public Set<String> getAssociatedUnitIDs() { return units; }
    public OffBoardDirection getDestinationEdge() { return edge; }
    public int getPercentage() { return percentage; }
    public Integer getFixedAmount() { return amount; }
    public Integer getTimeLimit() { return rounds; }
    public boolean isTimeLimitAtMost() { return atMost; }
    public Limit getTimeLimitType() { return rounds == null ? Limit.None : Limit.Fixed; }
    public List<Effect> getFailureEffects() { return List.of(new Effect(Reward.ScenarioDefeat, 1)); }

    public List<Effect> getSuccessEffects() {
      return List.of(new Effect(Reward.ScenarioVictory, points), new Effect(Reward.SupplyCache, 7));
    }
  }
}
