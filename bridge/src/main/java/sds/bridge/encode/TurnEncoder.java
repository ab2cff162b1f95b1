package sds.bridge.encode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import megamek.common.Coords;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.Mounted;
import megamek.common.Targetable;
import megamek.common.Terrains;
import megamek.common.actions.AbstractAttackAction;
import megamek.common.actions.EntityAction;
import megamek.common.actions.SpotAction;
import megamek.common.actions.WeaponAttackAction;
import sds.bridge.feature.Feature;
import sds.bridge.seam.BotSeam;
import sds.wire.v1.Actor;
import sds.wire.v1.Battle;
import sds.wire.v1.Declared;
import sds.wire.v1.Hex;
import sds.wire.v1.Shot;
import sds.wire.v1.Strike;
import sds.wire.v1.Target;

/** Encodes what units may do in a turn and what has been declared, keeping both for the phase. */
public final class TurnEncoder {
  private static final int LISTED = 6;

  private final Capabilities capabilities;
  private final boolean audit;
  private final Map<Integer, Actor> shooters = new HashMap<>();
  private final Map<Object, Optional<Declared>> declarations = new IdentityHashMap<>();

  /**
   * The hexes where each unit has been sent this phase. If it is still to deploy, it was refused.
   */
  private final Map<Integer, Set<Hex>> tried = new HashMap<>();

  private List<Object> circumstances = List.of();

  public TurnEncoder(Capabilities capabilities, boolean audit) {
    this.capabilities = capabilities;
    this.audit = audit;
  }

  /** Forgets the phase that has ended. */
  public void reset() {
    shooters.clear();
    declarations.clear();
    tried.clear();
  }

  /** The units on offer for a move. */
  public List<Actor> movers(List<Entity> units) {
    return units.stream()
        .map(unit -> Actor.newBuilder().setUnit(unit.getId()).build())
        .collect(Collectors.toList());
  }

  /** The units on offer for deployment. One that has nowhere to deploy is left out. */
  public List<Actor> deployers(Game game, List<Entity> units) {
    return units.stream()
        .map(
            unit ->
                Actor.newBuilder()
                    .setUnit(unit.getId())
                    .addAllDeployable(deployable(game, unit, triedBy(unit)))
                    .build())
        .filter(actor -> actor.getDeployableCount() > 0)
        .limit(LISTED)
        .collect(Collectors.toList());
  }

  /** The units on offer for fire, with their shots. */
  public List<Actor> shooters(View view, Battle battle, List<Entity> units) {
    dropStaleShots(view, battle);
    return offers(
        units,
        unit ->
            shooters.computeIfAbsent(
                unit.getId(),
                id -> Shots.offer(view, unit, battle.getMission(), capabilities.isWide(), audit)));
  }

  /** The units on offer for physical attacks, with their strikes. */
  public List<Actor> strikers(View view, List<Entity> units) {
    return offers(units, unit -> Strikes.offer(view, unit, capabilities.isWide()));
  }

  /** The hexes where a unit has been sent to deploy, which are not offered again. */
  public Set<Hex> triedBy(Entity unit) {
    return tried.computeIfAbsent(unit.getId(), id -> new HashSet<>());
  }

  /** The attacks declared so far between units that the player may see. */
  public List<Declared> declared(View view) {
    List<Declared> declared = new ArrayList<>();
    for (EntityAction action : view.game().getActionsVector()) {
      if (view.unit(action.getEntityId()) != null) {
        declarations
            .computeIfAbsent(action, key -> Optional.ofNullable(describe(view, action)))
            .ifPresent(declared::add);
      }
    }
    return declared;
  }

  /** Where a unit may deploy. What is built on is offered to infantry, or if there is no other. */
  public static List<Hex> deployable(Game game, Entity unit, Set<Hex> refused) {
    List<Hex> open = new ArrayList<>();
    List<Hex> built = new ArrayList<>();
    boolean goesIndoors = Kinds.isTroops(unit) && !Kinds.mode(unit).equals("vtol");
    for (int y = 0; y < game.getBoard().getHeight(); y++) {
      for (int x = 0; x < game.getBoard().getWidth(); x++) {
        Coords hex = new Coords(x, y);
        if (game.getBoard().isLegalDeployment(hex, unit)
            && !unit.isLocationProhibited(hex, elevation(game, unit, hex))
            && !BotSeam.isDeadly(unit, hex)
            && !BotSeam.isOccupied(game, unit, hex)
            && !refused.contains(Hexes.encode(hex))) {
          (BoardEncoder.isBuiltOn(game, hex) && !goesIndoors ? built : open).add(Hexes.encode(hex));
        }
      }
    }
    return open.isEmpty() ? built : open;
  }

  /** The height above a hex at which a unit deploys there. */
  public static int elevation(Game game, Entity unit, Coords coords) {
    var hex = game.getBoard().getHex(coords);
    if (Kinds.mode(unit).equals("wige")) {
      return 1;
    } else if (Kinds.hovers(unit)) {
      return Feature.FLIGHT.or(1, () -> hex.maxTerrainFeatureElevation(false) + 1);
    } else if (Kinds.of(unit).equals("turret")) {
      return Feature.BUILDINGS.or(0, () -> Math.max(0, hex.terrainLevel(Terrains.BLDG_ELEV)));
    }
    if (hex.containsTerrain(Terrains.BRIDGE) && !Kinds.mode(unit).equals("submarine")) {
      return hex.terrainLevel(Terrains.BRIDGE_ELEV);
    }
    if (Kinds.mode(unit).equals("vtol") && hex.terrainLevel(Terrains.WATER) > 0) {
      return 1;
    }
    int floor = unit.elevationOccupied(hex) - hex.getLevel();
    return Kinds.isAmphibious(unit) ? 0 : Kinds.dives(unit) ? Math.max(floor, -1) : floor;
  }

  private static List<Actor> offers(List<Entity> units, Function<Entity, Actor> offer) {
    return units.stream().limit(LISTED).map(offer).collect(Collectors.toList());
  }

  /** Within a phase, shots change only with the board, the mission, spotters and searchlights. */
  private void dropStaleShots(View view, Battle battle) {
    List<Object> now = new ArrayList<>(List.of(battle.getBoard().getKey(), battle.getMission()));
    for (Entity unit : view.units()) {
      now.add(unit.getId());
      now.add(Traits.isSpotting(unit));
    }
    now.add(Feature.CONDITIONS.or(0, () -> view.game().getIlluminatedPositions().size()));
    if (!now.equals(circumstances)) {
      circumstances = now;
      shooters.clear();
    }
  }

  private static Declared describe(View view, EntityAction action) {
    Game game = view.game();
    Declared.Builder declared = Declared.newBuilder().setAttacker(action.getEntityId());
    Integer spotted =
        Feature.SPOTTING.or(
            null, () -> action instanceof SpotAction ? ((SpotAction) action).getTargetId() : null);
    if (spotted != null) {
      return view.unit(spotted) == null
          ? null
          : declared.setTarget(Target.newBuilder().setUnit(spotted)).setSpot(true).build();
    }
    Target target =
        action instanceof AbstractAttackAction ? target(view, (AbstractAttackAction) action) : null;
    if (target == null) {
      return null;
    }
    declared.setTarget(target);
    if (action instanceof WeaponAttackAction) {
      WeaponAttackAction attack = (WeaponAttackAction) action;
      Shot shot = shot(view.unit(action.getEntityId()), attack, target);
      return shot == null
          ? null
          : declared.setShot(shot).setToHit(Shots.number(attack.toHit(game))).build();
    }
    Strike strike =
        target.hasUnit() ? Feature.PHYSICAL.or(null, () -> Strikes.describe(game, action)) : null;
    return strike == null ? null : declared.setStrike(strike).setToHit(strike.getToHit()).build();
  }

  private static Target target(View view, AbstractAttackAction attack) {
    if (attack.getTargetType() == Targetable.TYPE_ENTITY) {
      Entity unit = view.unit(attack.getTargetId());
      return unit == null ? null : Target.newBuilder().setUnit(unit.getId()).build();
    }
    boolean shelled =
        Feature.ARTILLERY.or(false, () -> attack.getTargetType() == Targetable.TYPE_HEX_ARTILLERY);
    // Where an enemy's shells will land is not shown to a player.
    boolean secret =
        view.game().getPhase().isTargeting()
            && view.unit(attack.getEntityId()).getOwner().isEnemyOf(view.player());
    if (secret || !(shelled || attack.getTargetType() == Targetable.TYPE_BUILDING)) {
      return null;
    }
    Targetable place = attack.getTarget(view.game());
    if (place == null || !view.game().getBoard().contains(place.getPosition())) {
      return null;
    }
    Hex hex = Hexes.encode(place.getPosition());
    return (shelled ? Target.newBuilder().setHex(hex) : Target.newBuilder().setBuilding(hex))
        .build();
  }

  private static Shot shot(Entity attacker, WeaponAttackAction attack, Target target) {
    Mounted weapon = attacker.getEquipment(attack.getWeaponId());
    List<Loading> loadings =
        UnitEncoder.aimed(attacker).contains(weapon) ? Loading.of(attacker, weapon) : List.of();
    for (int load = 0; load < loadings.size(); load++) {
      if (loadings.get(load).isCurrent()) {
        return Shot.newBuilder()
            .setWeapon(attack.getWeaponId())
            .setLoad(load)
            .setTarget(target)
            .setIndirect(Modes.isIndirect(weapon))
            .build();
      }
    }
    return null;
  }
}
