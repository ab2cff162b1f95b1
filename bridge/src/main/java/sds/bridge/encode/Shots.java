package sds.bridge.encode;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import megamek.common.BuildingTarget;
import megamek.common.Compute;
import megamek.common.ComputeECM;
import megamek.common.ECMInfo;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.LosEffects;
import megamek.common.Mounted;
import megamek.common.TargetRoll;
import megamek.common.Targetable;
import megamek.common.Terrains;
import megamek.common.ToHitData;
import megamek.common.WeaponType;
import megamek.common.actions.ArtilleryAttackAction;
import megamek.common.actions.WeaponAttackAction;
import sds.bridge.feature.Feature;
import sds.bridge.runtime.Options;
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
  private static final Set<String> ARMS = Set.of("LA", "RA");

  /** The loads that only a service with a wide capabilities is offered. */
  private static final Set<String> UNUSUAL = Set.of("tag", "narc", "homing", "leg_attack", "swarm");

  private final View view;
  private final Game game;
  private final Entity attacker;
  private final boolean audit;
  private final List<ECMInfo> jamming;
  private final boolean wide;
  private final Turning now;
  private final Actor.Builder actor;

  /** Each thing to aim at, and whether the attacker has a line of sight to it. */
  private final Map<Target, Boolean> inSight = new LinkedHashMap<>();

  private Shots(View view, Entity attacker, boolean wide, boolean audit) {
    this.wide = wide;
    now = Turning.of(attacker);
    this.view = view;
    this.attacker = attacker;
    this.audit = audit;
    game = view.game();
    jamming = ComputeECM.computeAllEntitiesECMInfo(game.getEntitiesVector());
    actor = Actor.newBuilder().setUnit(attacker.getId());
  }

  static Actor offer(View view, Entity attacker, Mission mission, boolean wide, boolean audit) {
    return new Shots(view, attacker, wide, audit).list(mission);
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
            null,
            () -> new BuildingTarget(Hexes.decode(target.getBuilding()), game.getBoard(), false));
  }

  private Actor list(Mission mission) {
    if (Kinds.of(attacker).equals("pilot")) {
      return actor.build();
    }
    findTargets(mission);
    if (attacker.isHidden()) {
      return actor.build(); // it may only spot, though the server would let it shoot unseen
    }
    UnitEncoder.aimed(attacker).forEach(weapon -> addWeapon(weapon, turnings(weapon)));
    if (attacker.isProne()) {
      Feature.LEG_DAMAGE.run(this::propOnOneArm);
    }
    if (wide && Turning.canFlipArms(attacker)) {
      addFlipped();
    }
    return actor.build();
  }

  /** Offers a second set of shots, if an arm's weapon bears once the arms are flipped. */
  private void addFlipped() {
    List<ShotOption> usual = new ArrayList<>(actor.getShotsList());
    actor.clearShots();
    for (Mounted weapon : UnitEncoder.aimed(attacker)) {
      if (ARMS.contains(Locations.name(attacker, weapon.getLocation()))) {
        Turning.whileFlipped(
            attacker,
            () -> {
              addWeapon(weapon, List.of(now));
              return null;
            });
      }
    }
    if (actor.getShotsCount() > 0) {
      actor.addAllFlippedShots(actor.getShotsList());
      usual.stream()
          .filter(option -> !ARMS.contains(place(option)) && option.getAimsList().contains(now.aim))
          .forEach(
              option -> actor.addFlippedShots(option.toBuilder().clearAims().addAims(now.aim)));
    }
    actor.clearShots().addAllShots(usual);
  }

  /** A prone Mek props itself on an arm, so only the other, the one that does more, is offered. */
  private void propOnOneArm() {
    Map<String, Double> damage = new HashMap<>(Map.of("LA", 0.0, "RA", 0.0));
    Set<Integer> counted = new HashSet<>();
    for (ShotOption option : actor.getShotsList()) {
      int id = option.getShot().getWeapon();
      if (counted.add(id) && Compute.getProneMods(game, attacker, id) != null) {
        Load load =
            Loading.of(attacker, attacker.getEquipment(id)).get(option.getShot().getLoad()).load();
        damage.merge(
            place(option), (double) load.getDamage(0) * load.getProjectiles(), Double::sum);
      }
    }
    if (damage.get("LA") > 0 && damage.get("RA") > 0) {
      String prop = damage.get("LA") > damage.get("RA") ? "RA" : "LA";
      List<ShotOption> free = new ArrayList<>(actor.getShotsList());
      free.removeIf(option -> place(option).equals(prop));
      actor.clearShots().addAllShots(free);
    }
  }

  private String place(ShotOption option) {
    return Locations.name(
        attacker, attacker.getEquipment(option.getShot().getWeapon()).getLocation());
  }

  private void findTargets(Mission mission) {
    boolean spots =
        game.getPhase().isFiring()
            && Feature.SPOTTING.or(false, () -> attacker.canSpot())
            && Options.isOn(game, "indirect_fire");
    for (Entity enemy : view.enemies()) {
      if (enemy.isTargetable()) {
        boolean seen = LosEffects.calculateLOS(game, attacker, enemy).canSee();
        inSight.put(Target.newBuilder().setUnit(enemy.getId()).build(), seen);
        inSight.put(Target.newBuilder().setHex(Hexes.encode(enemy.getPosition())).build(), true);
        if (seen && spots) {
          actor.addSpottable(enemy.getId());
        }
      }
      if (wide && isSheltered(enemy)) {
        addBuilding(Hexes.encode(enemy.getPosition()));
      }
    }
    for (Hex hex : mission.getBuildingTargetsList()) {
      if (BoardEncoder.isBuiltOn(game, Hexes.decode(hex))) {
        addBuilding(hex);
      }
    }
    for (Hex hex : mission.getShellTargetsList()) {
      if (game.getBoard().contains(Hexes.decode(hex))) {
        inSight.put(Target.newBuilder().setHex(hex).build(), true);
      }
    }
  }

  /** Infantry in a building and turrets on one are reached by shooting the building. */
  private boolean isSheltered(Entity enemy) {
    return (Kinds.isTroops(enemy) || Kinds.of(enemy).equals("turret"))
        && Feature.BUILDINGS.or(
            false,
            () -> game.getBoard().getHex(enemy.getPosition()).containsTerrain(Terrains.BUILDING));
  }

  private void addBuilding(Hex hex) {
    inSight.put(Target.newBuilder().setBuilding(hex).build(), true);
    inSight.put(Target.newBuilder().setHex(hex).build(), true);
  }

  private void addWeapon(Mounted weapon, List<Turning> turnings) {
    boolean artillery = Armament.isArtillery(weapon);
    boolean inItsPhase =
        Armament.isTag(weapon)
            ? game.getPhase().isOffboard()
            : game.getPhase().isFiring() || (artillery && game.getPhase().isTargeting());
    if (!inItsPhase) {
      return;
    }
    int id = attacker.getEquipmentNum(weapon);
    List<Loading> loadings = Loading.of(attacker, weapon);
    int reach = loadings.stream().mapToInt(loading -> loading.load().getRanges(2)).max().orElse(-1);
    for (Target target : inSight.keySet()) {
      if (target.hasHex() != artillery) {
        continue;
      }
      Targetable aimedAt = resolve(game, target);
      int distance = Compute.effectiveDistance(game, attacker, aimedAt);
      if (distance > reach || stopsTheServer(weapon, target)) {
        continue;
      }
      Shot shot =
          Shot.newBuilder()
              .setWeapon(id)
              .setTarget(target)
              .setIndirect(!inSight.get(target))
              .build();
      addLoads(shot, loadings, distance, bearing(id, aimedAt, turnings));
    }
  }

  /** An anti-missile system cannot weigh a vehicle's infantry missile; see UPSTREAM.md. */
  private boolean stopsTheServer(Mounted weapon, Target target) {
    return target.hasUnit()
        && Armament.isSmallArm(weapon)
        && !Kinds.isTroops(attacker)
        && Feature.EQUIPMENT.or(
            false,
            () ->
                weapon.getType().hasFlag(WeaponType.F_MISSILE)
                    && !game.getEntity(target.getUnit()).getActiveAMS().isEmpty());
  }

  /** Offers a shot with each of the weapon's loads that MegaMek allows. */
  private void addLoads(Shot plain, List<Loading> loadings, int distance, List<Turning> bearing) {
    for (int index = 0; index < loadings.size() && !bearing.isEmpty(); index++) {
      Loading loading = loadings.get(index);
      List<String> traits = loading.load().getTraitsList();
      if (distance > loading.load().getRanges(2)
          || (plain.getIndirect() && !traits.contains("indirect"))
          || (!wide && !Collections.disjoint(traits, UNUSUAL))) {
        continue;
      }
      Shot shot = plain.toBuilder().setLoad(index).build();
      ShotOption.Builder option =
          bearing
              .get(0)
              .whileSet(attacker, () -> loading.whileSet(shot.getIndirect(), () -> price(shot)));
      if (option != null) {
        boolean second = isTurnedApart(attacker.getEquipment(shot.getWeapon()));
        bearing.forEach(turning -> option.addAims(second ? turning.secondAim : turning.aim));
        actor.addShots(option);
      }
    }
  }

  private boolean isTurnedApart(Mounted weapon) {
    return wide && Turning.isInSecondTurret(attacker, weapon);
  }

  /** The ways in which the unit may point a weapon. */
  private List<Turning> turnings(Mounted weapon) {
    List<Turning> turnings = new ArrayList<>();
    for (int aim = 0; aim < 6; aim++) {
      if (!isTurnedApart(weapon) && Turning.canAim(attacker, aim)) {
        turnings.add(new Turning(aim, now.secondAim));
      } else if (isTurnedApart(weapon)
          && (aim == now.secondAim || Turning.turnsSecondTurret(attacker))) {
        turnings.add(new Turning(now.aim, aim));
      }
    }
    return turnings;
  }

  private List<Turning> bearing(int weapon, Targetable target, List<Turning> turnings) {
    return turnings.stream()
        .filter(
            turning ->
                turning.whileSet(attacker, () -> BotSeam.isInArc(game, attacker, weapon, target)))
        .collect(Collectors.toList());
  }

  private ShotOption.Builder price(Shot shot) {
    WeaponAttackAction attack = attack(game, attacker, shot.getWeapon(), shot.getTarget());
    ToHitData toHit = attack.toHit(game, jamming);
    if (toHit.getValue() == TargetRoll.IMPOSSIBLE
        || toHit.getValue() == TargetRoll.AUTOMATIC_FAIL
        || (number(toHit) > HARDEST && !audit && !(wide && shot.getTarget().hasHex()))) {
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
        .setExpectedDamage(
            shot.getTarget().hasUnit() ? Compute.getExpectedDamage(game, attack, false) : 0)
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
