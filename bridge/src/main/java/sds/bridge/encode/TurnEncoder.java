package sds.bridge.encode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import megamek.common.Coords;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.Mounted;
import megamek.common.Targetable;
import megamek.common.actions.AbstractAttackAction;
import megamek.common.actions.EntityAction;
import megamek.common.actions.SpotAction;
import megamek.common.actions.WeaponAttackAction;
import sds.bridge.seam.BotSeam;
import sds.wire.v1.Actor;
import sds.wire.v1.Battle;
import sds.wire.v1.Declared;
import sds.wire.v1.Hex;
import sds.wire.v1.Phase;
import sds.wire.v1.Shot;
import sds.wire.v1.Strike;
import sds.wire.v1.Target;

/** Encodes what units may do in a turn and what has been declared, keeping both for the phase. */
public final class TurnEncoder {
  private static final int LISTED = 6;

  private final boolean audit;
  private final Map<Integer, Actor> shooters = new HashMap<>();
  private final Map<EntityAction, Optional<Declared>> declarations = new IdentityHashMap<>();
  private List<Object> circumstances = List.of();

  public TurnEncoder(boolean audit) {
    this.audit = audit;
  }

  /** Forgets the phase that has ended. */
  public void reset() {
    shooters.clear();
    declarations.clear();
  }

  /** The units on offer. One that has nowhere to deploy is left out. */
  public List<Actor> actors(View view, Battle battle, Phase phase, List<Entity> units) {
    List<Actor> actors = new ArrayList<>();
    if (phase == Phase.PHASE_FIRING || phase == Phase.PHASE_TARGETING) {
      dropStaleShots(view, battle);
    }
    for (Entity unit : units) {
      if (phase == Phase.PHASE_MOVEMENT) {
        actors.add(Actor.newBuilder().setUnit(unit.getId()).build());
      } else if (actors.size() == LISTED) {
        break;
      } else if (phase == Phase.PHASE_DEPLOYMENT) {
        List<Hex> hexes = deployable(view.game(), unit);
        if (!hexes.isEmpty()) {
          actors.add(Actor.newBuilder().setUnit(unit.getId()).addAllDeployable(hexes).build());
        }
      } else if (phase == Phase.PHASE_PHYSICAL) {
        actors.add(Strikes.offer(view, unit));
      } else {
        actors.add(
            shooters.computeIfAbsent(
                unit.getId(), id -> Shots.offer(view, unit, battle.getMission(), audit)));
      }
    }
    return actors;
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

  /** Where a unit may deploy. Buildings and bridges are offered only if there is nothing else. */
  public static List<Hex> deployable(Game game, Entity unit) {
    List<Hex> open = new ArrayList<>();
    List<Hex> built = new ArrayList<>();
    for (int y = 0; y < game.getBoard().getHeight(); y++) {
      for (int x = 0; x < game.getBoard().getWidth(); x++) {
        Coords hex = new Coords(x, y);
        if (game.getBoard().isLegalDeployment(hex, unit)
            && !unit.isLocationProhibited(hex)
            && !BotSeam.isOccupied(game, unit, hex)) {
          (game.getBoard().getBuildingAt(hex) == null ? open : built).add(Hexes.encode(hex));
        }
      }
    }
    return open.isEmpty() ? built : open;
  }

  /** Within a phase, shots change only with the board, the mission, spotters and searchlights. */
  private void dropStaleShots(View view, Battle battle) {
    List<Object> now = new ArrayList<>(List.of(battle.getBoard().getKey(), battle.getMission()));
    for (Entity unit : view.units()) {
      now.add(unit.getId());
      now.add(unit.isSpotting());
    }
    now.add(view.game().getIlluminatedPositions().size());
    if (!now.equals(circumstances)) {
      circumstances = now;
      shooters.clear();
    }
  }

  private static Declared describe(View view, EntityAction action) {
    Game game = view.game();
    Declared.Builder declared = Declared.newBuilder().setAttacker(action.getEntityId());
    if (action instanceof SpotAction) {
      int spotted = ((SpotAction) action).getTargetId();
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
    Strike strike = target.hasUnit() ? Strikes.describe(game, action) : null;
    return strike == null ? null : declared.setStrike(strike).setToHit(strike.getToHit()).build();
  }

  private static Target target(View view, AbstractAttackAction attack) {
    if (attack.getTargetType() == Targetable.TYPE_ENTITY) {
      Entity unit = view.unit(attack.getTargetId());
      return unit == null ? null : Target.newBuilder().setUnit(unit.getId()).build();
    }
    boolean shelled = attack.getTargetType() == Targetable.TYPE_HEX_ARTILLERY;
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
            .setIndirect(weapon.curMode().equals(Loading.INDIRECT))
            .build();
      }
    }
    return null;
  }
}
