package sds.bridge.encode;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.Player;
import sds.bridge.feature.Feature;
import sds.bridge.runtime.Options;
import sds.bridge.seam.Later;
import sds.bridge.seam.ServerSeam;
import sds.wire.v1.Allegiance;

/** The part of a game that one player may see. Whatever is encoded is read through it. */
public final class View {
  private final Game game;
  private final Player player;
  private final Map<Integer, Entity> units = new TreeMap<>();

  public View(Game game, Player player) {
    this.game = game;
    this.player = player;
    for (Entity unit : game.getEntitiesVector()) {
      if (isSeen(unit)) {
        units.put(unit.getId(), unit);
      }
    }
  }

  public Game game() {
    return game;
  }

  public Player player() {
    return player;
  }

  /** The visible units still in the game, in order of id. */
  public Collection<Entity> units() {
    return units.values();
  }

  /** A visible unit, or null. */
  public Entity unit(int id) {
    return units.get(id);
  }

  /** The visible enemies that stand on the main board. */
  public List<Entity> enemies() {
    return units().stream()
        .filter(unit -> isEnemy(unit.getOwner()) && isOnBoard(unit))
        .collect(Collectors.toList());
  }

  public boolean isDoubleBlind() {
    return Options.isOn(game, "double_blind");
  }

  /** Whether a unit stands on the main board, the only one that the service is shown. */
  public boolean isOnBoard(Entity unit) {
    return isOnAnyBoard(unit)
        && !Later.isOnAnotherBoard(unit)
        && game.getBoard().contains(unit.getPosition());
  }

  /** Princess leaves a unit with a position when she has only thought of deploying it. */
  public static boolean isOnAnyBoard(Entity unit) {
    return unit.getPosition() != null && unit.isDeployed() && isAfoot(unit);
  }

  /** Whether a unit is neither carried nor off-board artillery. */
  public static boolean isAfoot(Entity unit) {
    return !unit.isOffBoard()
        && Feature.OTHER_UNITS.or(true, () -> unit.getTransportId() == Entity.NONE);
  }

  /** Whether a unit is anything but an ejected crew. */
  public static boolean isCombatant(Entity unit) {
    return !Kinds.of(unit).equals("pilot");
  }

  /** All the units that a game holds, seen or not, with those that have left it. */
  public static Stream<Entity> everyUnit(Game game) {
    Map<Integer, Entity> units = new TreeMap<>();
    new ArrayList<>(game.getOutOfGameEntitiesVector())
        .forEach(unit -> units.put(unit.getId(), unit));
    game.getEntitiesVector().forEach(unit -> units.put(unit.getId(), unit));
    return units.values().stream();
  }

  public static Optional<Player> playerNamed(Game game, String name) {
    return ServerSeam.players(game).stream()
        .filter(each -> name.equals(each.getName()))
        .findFirst();
  }

  public Allegiance allegiance(Player owner) {
    if (owner != null && owner.getId() == player.getId()) {
      return Allegiance.ALLEGIANCE_OWN;
    }
    return isEnemy(owner) ? Allegiance.ALLEGIANCE_ENEMY : Allegiance.ALLEGIANCE_ALLY;
  }

  public boolean isEnemy(Player owner) {
    return owner == null || owner.isEnemyOf(player);
  }

  /** The client also holds hidden units, sensor returns and unseen jammers. */
  private boolean isSeen(Entity unit) {
    if (!isEnemy(unit.getOwner())) {
      return true;
    }
    return !unit.isHidden() && Feature.DOUBLE_BLIND.or(!isDoubleBlind(), () -> isIdentified(unit));
  }

  private boolean isIdentified(Entity unit) {
    return unit.hasSeenEntity(player)
        || (unit.hasDetectedEntity(player) && !unit.isSensorReturn(player));
  }
}
