package sds.bridge.play;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import megamek.common.Board;
import megamek.common.Coords;
import megamek.common.Entity;
import megamek.common.Game;

/** A game with a scenario's scripted events and with objective markers, by their later names. */
public final class LaterScenario extends Game {
  public final Zone exits = new Zone();
  private final List<Object> events = new ArrayList<>();
  private final Map<Coords, List<Object>> ground = new HashMap<>();

  public List<Object> scriptedEvents() { return events; }
  public Map<Coords, List<Object>> getGroundObjects() { return ground; }
  public Zone getFleeZone(Entity unit) { return exits; }

  public void drop(int x, int y, Object thing) {
    ground.computeIfAbsent(new Coords(x, y), hex -> new ArrayList<>()).add(thing);
  }

  public static final class Zone {
    private final Set<Coords> hexes = new HashSet<>();

    public void add(int x, int y) { hexes.add(new Coords(x, y)); }
    public Set<Coords> getCoords(Board board) { return hexes; }
  }

  /** Every event and trigger has all the members here. A test sets those that its kind has. */
  public static class Scripted {
    public Object trigger;
    public List<Object> triggers;
    public boolean endsGame = true;
    public String playerName = "";
    public List<Integer> unitIds = List.of();
    public int minUnitCount = Integer.MIN_VALUE;
    public int maxUnitCount = Integer.MAX_VALUE;
    public int gameRound;
    public Zone area;

    public Object trigger() { return trigger; }
    public List<Object> triggers() { return triggers; }
    public boolean endsGame() { return endsGame; }
    public String playerName() { return playerName; }
  }

  public static final class VictoryTriggeredEvent extends Scripted {}
  public static final class GameEndTriggeredEvent extends Scripted {}
  public static final class AndTrigger extends Scripted {}
  public static final class OrTrigger extends Scripted {}
  public static final class NotTrigger extends Scripted {}
  public static final class SpecificRoundEndTrigger extends Scripted {}
  public static final class BattlefieldControlTrigger extends Scripted {}
  public static final class KilledUnitsTrigger extends Scripted {}
  public static final class ActiveUnitsTrigger extends Scripted {}
  public static final class FledUnitsTrigger extends Scripted {}
  public static final class UnitPositionTrigger extends Scripted {}
  public static final class VictoryPointsTrigger extends Scripted {}

  enum Preset { STANDARD, RAID, HOLD, DEFEND, CAPTURE, SCAN }

  /** It is its own scoring scheme. */
  public static final class ObjectiveMarker {
    public String preset = "STANDARD";
    public boolean destroyed;
    public boolean mobile;
    public int owner;
    public int securedTeam = -1;

    public int getOwnerId() { return owner; }
    public int getControlRadius() { return 1; }
    public int getVictoryPointValue() { return 3; }
    public boolean isPotential() { return false; }
    public boolean isConfirmed() { return false; }
    public boolean isMobile() { return mobile; }
    public boolean isDestroyed() { return destroyed; }
    public Object getScoringScheme() { return this; }
    public Preset getPreset() { return Preset.valueOf(preset); }
    public int getThreshold() { return 5; }
    public int getRatePerTurn() { return 2; }
    public boolean isDecided() { return securedTeam >= 0; }
    public int getSecuredTeam() { return securedTeam; }
    public int getSecuredPlayerId() { return -1; }
  }
}
