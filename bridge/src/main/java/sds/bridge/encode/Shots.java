package sds.bridge.encode;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import megamek.common.Compute;
import megamek.common.ComputeECM;
import megamek.common.ECMInfo;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.LosEffects;
import megamek.common.Mounted;
import megamek.common.TargetRoll;
import megamek.common.Targetable;
import megamek.common.ToHitData;
import megamek.common.actions.ArtilleryAttackAction;
import megamek.common.actions.WeaponAttackAction;
import sds.bridge.feature.Feature;
import sds.bridge.seam.BotSeam;
import sds.wire.v1.Actor;
import sds.wire.v1.Hex;
import sds.wire.v1.Load;
import sds.wire.v1.Mission;
import sds.wire.v1.Shot;
import sds.wire.v1.ShotAudit;
import sds.wire.v1.ShotOption;
import sds.wire.v1.Target;

/** Finds the shots that MegaMek allows a unit, with its own to-hit numbers. */
public final class Shots {
  private static final int HARDEST = 12;
  private static final int EASIEST = 2;

  private final View view;
  private final Game game;
  private final Entity attacker;
  private final boolean audit;
  private final List<ECMInfo> jamming;
  private final List<Integer> aims = new ArrayList<>();
  private final Actor.Builder actor;

  /** Each thing to aim at, and whether the attacker has a line of sight to it. */
  private final Map<Target, Boolean> inSight = new LinkedHashMap<>();

  private Shots(View view, Entity attacker, boolean audit) {
    this.view = view;
    this.attacker = attacker;
    this.audit = audit;
    game = view.game();
    jamming = ComputeECM.computeAllEntitiesECMInfo(game.getEntitiesVector());
    actor = Actor.newBuilder().setUnit(attacker.getId());
    for (int aim = 0; aim < 6; aim++) {
      if (canAim(attacker, aim)) {
        aims.add(aim);
      }
    }
  }

  /** Whether a unit's torso or turret faces this way or may be turned to. */
  public static boolean canAim(Entity unit, int aim) {
    return aim == unit.getSecondaryFacing()
        || Feature.TWISTING.or(
            false, () -> unit.canChangeSecondaryFacing() && unit.isValidSecondaryFacing(aim));
  }

  static Actor offer(View view, Entity attacker, Mission mission, boolean audit) {
    return new Shots(view, attacker, audit).list(mission);
  }

  /** The declaration of a shot. The weapon's mode and ammunition are set apart from it. */
  public static WeaponAttackAction attack(Game game, Entity attacker, int weapon, Target target) {
    Targetable aimedAt = resolve(game, target);
    int type = aimedAt.getTargetType();
    return target.hasHex()
        ? Feature.ARTILLERY.or(
            null,
            () -> new ArtilleryAttackAction(attacker.getId(), type, aimedAt.getId(), weapon, game))
        : new WeaponAttackAction(attacker.getId(), type, aimedAt.getId(), weapon);
  }

  /** A to-hit number with MegaMek's certain hits and misses brought into the dice's range. */
  static int number(ToHitData toHit) {
    return toHit.getValue() == TargetRoll.AUTOMATIC_SUCCESS
        ? EASIEST
        : Math.min(99, toHit.getValue());
  }

  private static Targetable resolve(Game game, Target target) {
    if (target.hasUnit()) {
      return game.getEntity(target.getUnit());
    }
    return target.hasHex()
        ? Feature.ARTILLERY.or(
            null, () -> BotSeam.artilleryTarget(game, Hexes.decode(target.getHex())))
        : Feature.BUILDINGS.or(
            null, () -> BotSeam.buildingTarget(game, Hexes.decode(target.getBuilding())));
  }

  private Actor list(Mission mission) {
    if (Kinds.of(attacker).equals("pilot")) {
      return actor.build();
    }
    findTargets(mission);
    int aim = attacker.getSecondaryFacing();
    try {
      UnitEncoder.aimed(attacker).forEach(this::addWeapon);
    } finally {
      turnTo(aim);
    }
    return actor.build();
  }

  private void findTargets(Mission mission) {
    boolean spots =
        game.getPhase().isFiring()
            && Feature.SPOTTING.or(false, () -> attacker.canSpot())
            && BotSeam.option(game, "indirect_fire");
    for (Entity enemy : view.enemies()) {
      if (enemy.isTargetable()) {
        boolean seen = LosEffects.calculateLOS(game, attacker, enemy).canSee();
        inSight.put(Target.newBuilder().setUnit(enemy.getId()).build(), seen);
        inSight.put(Target.newBuilder().setHex(Hexes.encode(enemy.getPosition())).build(), true);
        if (seen && spots) {
          actor.addSpottable(enemy.getId());
        }
      }
    }
    for (Hex hex : mission.getBuildingTargetsList()) {
      if (BoardEncoder.isBuiltOn(game, Hexes.decode(hex))) {
        inSight.put(Target.newBuilder().setBuilding(hex).build(), true);
        inSight.put(Target.newBuilder().setHex(hex).build(), true);
      }
    }
  }

  private void addWeapon(Mounted weapon) {
    boolean artillery = Armament.isArtillery(weapon);
    if (!artillery && !game.getPhase().isFiring()) {
      return;
    }
    int id = attacker.getEquipmentNum(weapon);
    List<Loading> loadings = Loading.of(attacker, weapon);
    int reach = loadings.stream().mapToInt(loading -> loading.load().getRanges(2)).max().orElse(-1);
    inSight.forEach(
        (target, seen) -> {
          if (target.hasHex() != artillery) {
            return;
          }
          Targetable aimedAt = resolve(game, target);
          int distance = Compute.effectiveDistance(game, attacker, aimedAt);
          List<Integer> bearing = distance <= reach ? bearing(id, aimedAt) : List.of();
          for (int load = 0; load < loadings.size() && !bearing.isEmpty(); load++) {
            Load described = loadings.get(load).load();
            if (distance <= described.getRanges(2)
                && (seen || described.getTraitsList().contains("indirect"))) {
              Shot shot =
                  Shot.newBuilder()
                      .setWeapon(id)
                      .setLoad(load)
                      .setTarget(target)
                      .setIndirect(!seen)
                      .build();
              turnTo(bearing.get(0));
              ShotOption.Builder option = loadings.get(load).whileSet(!seen, () -> price(shot));
              if (option != null) {
                actor.addShots(option.addAllAims(bearing));
              }
            }
          }
        });
  }

  private List<Integer> bearing(int weapon, Targetable target) {
    List<Integer> bearing = new ArrayList<>();
    for (int aim : aims) {
      turnTo(aim);
      if (BotSeam.isInArc(game, attacker, weapon, target)) {
        bearing.add(aim);
      }
    }
    return bearing;
  }

  /** Newer versions count any call as the round's one twist, so none is made without need. */
  private void turnTo(int aim) {
    if (aim != attacker.getSecondaryFacing()) {
      Feature.TWISTING.run(() -> attacker.setSecondaryFacing(aim));
    }
  }

  private ShotOption.Builder price(Shot shot) {
    WeaponAttackAction attack = attack(game, attacker, shot.getWeapon(), shot.getTarget());
    ToHitData toHit = BotSeam.toHit(game, attack, jamming);
    if (toHit.getValue() == TargetRoll.IMPOSSIBLE
        || toHit.getValue() == TargetRoll.AUTOMATIC_FAIL
        || (number(toHit) > HARDEST && !audit)) {
      return null;
    }
    ShotOption.Builder option = ShotOption.newBuilder().setShot(shot).setToHit(number(toHit));
    if (shot.getTarget().hasHex() && !game.getPhase().isFiring()) {
      Feature.ARTILLERY.run(
          () -> option.setFlight(((ArtilleryAttackAction) attack).getTurnsTilHit()));
    }
    if (audit) {
      Feature.AUDITS.run(() -> option.setAudit(audit(shot, attack, toHit)));
    }
    return option;
  }

  private ShotAudit audit(Shot shot, WeaponAttackAction attack, ToHitData toHit) {
    return ShotAudit.newBuilder()
        .setModifiers(toHit.getDesc())
        .setExpectedDamage(shot.getTarget().hasUnit() ? BotSeam.expectedDamage(game, attack) : 0)
        .setHeat(attacker.getEquipment(shot.getWeapon()).getCurrentHeat())
        .setSide(side(toHit))
        .build();
  }

  private static String side(ToHitData toHit) {
    switch (toHit.getSideTable()) {
      case ToHitData.SIDE_LEFT:
        return "left";
      case ToHitData.SIDE_RIGHT:
        return "right";
      case ToHitData.SIDE_REAR:
        return "rear";
      default:
        return "front";
    }
  }
}
