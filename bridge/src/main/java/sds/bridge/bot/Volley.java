package sds.bridge.bot;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.Vector;
import megamek.client.Client;
import megamek.common.AmmoType;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.Mounted;
import megamek.common.TargetRoll;
import megamek.common.actions.EntityAction;
import megamek.common.actions.FlipArmsAction;
import megamek.common.actions.SearchlightAttackAction;
import megamek.common.actions.SpotAction;
import megamek.common.actions.TorsoTwistAction;
import megamek.common.actions.WeaponAttackAction;
import megamek.common.enums.AimingMode;
import sds.bridge.encode.Loading;
import sds.bridge.encode.Locations;
import sds.bridge.encode.Shots;
import sds.bridge.encode.Turning;
import sds.bridge.encode.View;
import sds.bridge.feature.Feature;
import sds.bridge.seam.BotSeam;
import sds.bridge.seam.EquipmentSeam;
import sds.wire.v1.Actor;
import sds.wire.v1.FireOrder;
import sds.wire.v1.Shot;
import sds.wire.v1.ShotOption;

/** Checks an order to fire against what was offered, and sends it to the server. */
final class Volley {
  private final View view;
  private final Game game;
  private final Entity unit;
  private final FireOrder order;
  private final Turning now;
  private final Turning wanted;

  Volley(View view, Entity unit, FireOrder order) {
    this.view = view;
    this.unit = unit;
    this.order = order;
    game = view.game();
    now = Turning.of(unit);
    wanted =
        new Turning(
            order.hasAim() ? order.getAim() : now.aim,
            order.hasSecondAim() ? order.getSecondAim() : now.secondAim);
  }

  /**
   * Refuses what was not offered. With a wide capabilities, a second turret has aims of its own.
   */
  void check(Actor offered, boolean wide) throws Fallback {
    checkTurning();
    if (order.hasSpot() && !offered.getSpottableList().contains(order.getSpot())) {
      throw Fallback.illegal("the unit cannot spot that enemy");
    }
    if (order.hasSearchlight() && view.unit(order.getSearchlight()) == null) {
      throw Fallback.illegal("it lights a unit that is not in sight");
    }
    List<ShotOption> options =
        order.getFlipArms() ? offered.getFlippedShotsList() : offered.getShotsList();
    if (order.getFlipArms() && (options.isEmpty() || wanted.aim != now.aim)) {
      throw Fallback.illegal("the unit cannot flip its arms");
    }
    Set<Integer> fired = new HashSet<>();
    for (Shot shot : order.getShotsList()) {
      if (options.stream().noneMatch(option -> allows(option, shot, wide))) {
        throw Fallback.illegal("it has a shot that was not offered from that aim");
      }
      if (!fired.add(shot.getWeapon())) {
        throw Fallback.illegal("it fires a weapon twice");
      }
    }
  }

  /** Sends the order, and returns how many of its shots MegaMek would not have fired. */
  int send(Client client) {
    Vector<EntityAction> actions = new Vector<>();
    if (wanted.secondAim != now.secondAim) {
      // No action turns this turret: MegaMek's own window sends the whole unit.
      new Turning(now.aim, wanted.secondAim).set(unit);
      Feature.SECOND_TURRETS.run(() -> client.sendUpdateEntity(unit));
    }
    if (wanted.aim != now.aim) {
      Feature.TWISTING.run(() -> actions.add(new TorsoTwistAction(unit.getId(), wanted.aim)));
    }
    if (order.getFlipArms()) {
      Feature.FLIPPED_ARMS.run(() -> actions.add(new FlipArmsAction(unit.getId(), true)));
    }
    if (order.hasSearchlight()) {
      Feature.SEARCHLIGHTS.run(
          () -> actions.add(new SearchlightAttackAction(unit.getId(), order.getSearchlight())));
    }
    List<Shot> shots =
        Feature.VOLLEY_CHECKS.or(
            order.getShotsList(),
            () ->
                order.getFlipArms()
                    ? Turning.whileFlipped(unit, this::firedTogether)
                    : wanted.whileSet(unit, this::firedTogether));
    for (Shot shot : shots) {
      load(client, shot);
      actions.add(attack(shot));
    }
    if (order.hasSpot()) {
      Feature.SPOTTING.run(() -> actions.add(new SpotAction(unit.getId(), order.getSpot())));
    }
    if (actions.isEmpty() && game.getPhase().isFiring()) {
      Feature.JAMS.run(() -> Upkeep.clearJam(unit).ifPresent(actions::add));
    }
    client.sendAttackData(unit.getId(), actions);
    return order.getShotsCount() - shots.size();
  }

  private void checkTurning() throws Fallback {
    if (wanted.aim != now.aim && !(isFacing(wanted.aim) && Turning.canAim(unit, wanted.aim))) {
      throw Fallback.illegal("the unit cannot aim that way");
    }
    if (wanted.secondAim != now.secondAim
        && !(isFacing(wanted.secondAim) && Turning.turnsSecondTurret(unit))) {
      throw Fallback.illegal("the unit cannot turn a second turret that way");
    }
  }

  private static boolean isFacing(int aim) {
    return aim >= 0 && aim < 6;
  }

  private boolean allows(ShotOption option, Shot shot, boolean wide) {
    if (!option.getShot().equals(shot.toBuilder().clearAimedAt().build())) {
      return false;
    }
    Mounted weapon = unit.getEquipment(shot.getWeapon());
    boolean second = wide && Turning.isInSecondTurret(unit, weapon);
    return option.getAimsList().contains(second ? wanted.secondAim : wanted.aim);
  }

  /**
   * The shots that MegaMek allows after those before them. It judges a shot by what else is
   * declared, so each is declared in this client's copy of the game, and then withdrawn.
   */
  private List<Shot> firedTogether() {
    List<Shot> allowed = new ArrayList<>();
    List<EntityAction> declared = new ArrayList<>();
    try {
      for (Shot shot : order.getShotsList()) {
        WeaponAttackAction attack = attack(shot);
        if (loading(shot).whileSet(shot.getIndirect(), () -> attack.toHit(game).getValue())
            != TargetRoll.IMPOSSIBLE) {
          allowed.add(shot);
          declared.add(attack);
          game.addAction(attack);
        }
      }
    } finally {
      declared.forEach(game::removeAction);
    }
    return allowed;
  }

  private WeaponAttackAction attack(Shot shot) {
    WeaponAttackAction attack = Shots.attack(game, unit, shot.getWeapon(), shot.getTarget());
    Mounted bin = loading(shot).bin();
    if (bin != null) {
      // Artillery that lands without these throws in the server, and the game never goes on.
      attack.setAmmoId(unit.getEquipmentNum(bin));
      Feature.ARTILLERY.run(
          () -> {
            attack.setAmmoCarrier(unit.getId());
            attack.setAmmoMunitionType(((AmmoType) bin.getType()).getMunitionType());
          });
    }
    if (aimedLocation(shot) >= 0) {
      Feature.AIMED_SHOTS.run(() -> loading(shot).whileSet(false, () -> aim(attack, shot)));
    }
    return attack;
  }

  /** Aims a shot, and says whether it could. One that cannot be aimed is fired as usual. */
  private boolean aim(WeaponAttackAction attack, Shot shot) {
    boolean allowed =
        game.getEntity(shot.getTarget().getUnit()).isImmobile()
            && EquipmentSeam.aimsAtImmobile(unit.getEquipment(shot.getWeapon()));
    if (allowed) {
      attack.setAimingMode(AimingMode.IMMOBILE);
      attack.setAimedLocation(aimedLocation(shot));
    }
    return allowed;
  }

  /** The number of the location that a shot names, or -1. */
  private int aimedLocation(Shot shot) {
    Entity target = shot.getTarget().hasUnit() ? game.getEntity(shot.getTarget().getUnit()) : null;
    for (int at = 0; target != null && at < target.locations(); at++) {
      if (Locations.name(target, at).equals(shot.getAimedAt())) {
        return at;
      }
    }
    return -1;
  }

  private Loading loading(Shot shot) {
    return Loading.of(unit, unit.getEquipment(shot.getWeapon())).get(shot.getLoad());
  }

  /** Has the server set a weapon's ammunition and mode. */
  private void load(Client client, Shot shot) {
    Mounted weapon = unit.getEquipment(shot.getWeapon());
    Loading loading = loading(shot);
    if (loading.bin() != null && loading.bin() != weapon.getLinked()) {
      int bin = unit.getEquipmentNum(loading.bin());
      Feature.AMMUNITION.run(
          () -> BotSeam.sendAmmoChange(client, unit.getId(), shot.getWeapon(), bin));
    }
    Upkeep.setMode(client, unit, weapon, loading.mode(shot.getIndirect()));
  }
}
