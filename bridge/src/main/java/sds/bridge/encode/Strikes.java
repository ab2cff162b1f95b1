package sds.bridge.encode;

import java.util.ArrayList;
import java.util.List;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.Mech;
import megamek.common.Mounted;
import megamek.common.Targetable;
import megamek.common.ToHitData;
import megamek.common.actions.AbstractAttackAction;
import megamek.common.actions.BrushOffAttackAction;
import megamek.common.actions.ClubAttackAction;
import megamek.common.actions.EntityAction;
import megamek.common.actions.KickAttackAction;
import megamek.common.actions.PunchAttackAction;
import megamek.common.actions.PushAttackAction;
import sds.bridge.feature.Feature;
import sds.bridge.seam.BotSeam;
import sds.wire.v1.Actor;
import sds.wire.v1.Strike;

/** Finds the kicks, punches and club blows that MegaMek allows a Mek. */
public final class Strikes {
  private Strikes() {}

  static Actor offer(View view, Entity attacker, boolean wide) {
    Actor.Builder actor = Actor.newBuilder().setUnit(attacker.getId());
    if (!(attacker instanceof Mech)) {
      return actor.build();
    }
    for (Entity enemy : view.enemies()) {
      if (!enemy.isTargetable() || enemy.getPosition().distance(attacker.getPosition()) > 1) {
        continue;
      }
      List<Strike.Builder> strikes = new ArrayList<>();
      for (String kind : List.of("kick_left", "kick_right", "punch_left", "punch_right")) {
        strikes.add(Strike.newBuilder().setKind(kind));
      }
      Feature.CLUBS.run(
          () -> {
            for (Mounted club : attacker.getClubs()) {
              strikes.add(
                  Strike.newBuilder().setKind("club").setClub(attacker.getEquipmentNum(club)));
            }
          });
      if (wide && !Feature.PUSHES.isLost()) {
        strikes.add(Strike.newBuilder().setKind("push"));
      }
      if (wide
          && Feature.SHAKING_OFF.or(false, () -> attacker.getSwarmAttackerId() == enemy.getId())) {
        strikes.add(Strike.newBuilder().setKind("brush_left"));
        strikes.add(Strike.newBuilder().setKind("brush_right"));
      }
      for (Strike.Builder strike : strikes) {
        Strike priced =
            describe(
                view.game(),
                attack(view.game(), attacker, strike.setTarget(enemy.getId()).build()));
        if (priced.getToHit() <= 12) {
          actor.addStrikes(priced);
        }
      }
    }
    return actor.build();
  }

  /** The declaration of a strike. */
  public static EntityAction attack(Game game, Entity attacker, Strike strike) {
    int id = attacker.getId();
    switch (strike.getKind()) {
      case "kick_left":
        return new KickAttackAction(id, strike.getTarget(), KickAttackAction.LEFT);
      case "kick_right":
        return new KickAttackAction(id, strike.getTarget(), KickAttackAction.RIGHT);
      case "punch_left":
        return new PunchAttackAction(id, strike.getTarget(), PunchAttackAction.LEFT);
      case "punch_right":
        return new PunchAttackAction(id, strike.getTarget(), PunchAttackAction.RIGHT);
      case "brush_left":
      case "brush_right":
        return Feature.SHAKING_OFF.or(
            null,
            () ->
                brush(
                    id,
                    strike,
                    strike.getKind().equals("brush_left")
                        ? BrushOffAttackAction.LEFT
                        : BrushOffAttackAction.RIGHT));
      case "push":
        return Feature.PUSHES.or(
            null,
            () ->
                new PushAttackAction(
                    id, strike.getTarget(), game.getEntity(strike.getTarget()).getPosition()));
      default:
        return Feature.CLUBS.or(
            null,
            () ->
                BotSeam.clubAttack(
                    attacker,
                    game.getEntity(strike.getTarget()),
                    attacker.getEquipment(strike.getClub())));
    }
  }

  /** The server drops all but one of a unit's physical attacks, so both arms go as one. */
  public static EntityAction withBothArms(Entity attacker, Strike strike) {
    return strike.getKind().startsWith("punch")
        ? new PunchAttackAction(attacker.getId(), strike.getTarget(), PunchAttackAction.BOTH)
        : Feature.SHAKING_OFF.or(
            null, () -> brush(attacker.getId(), strike, BrushOffAttackAction.BOTH));
  }

  private static EntityAction brush(int attacker, Strike strike, int arm) {
    return new BrushOffAttackAction(attacker, Targetable.TYPE_ENTITY, strike.getTarget(), arm);
  }

  /** The strike that an action against a unit declares, or null if it is of another kind. */
  static Strike describe(Game game, EntityAction action) {
    Entity attacker = game.getEntity(action.getEntityId());
    Entity target = game.getEntity(((AbstractAttackAction) action).getTargetId());
    boolean soft = Feature.INFANTRY.or(false, () -> target.isConventionalInfantry());
    Strike.Builder strike = Strike.newBuilder().setTarget(target.getId());
    ToHitData toHit;
    int damage;
    if (action instanceof KickAttackAction) {
      int leg = ((KickAttackAction) action).getLeg();
      strike.setKind(leg == KickAttackAction.LEFT ? "kick_left" : "kick_right");
      toHit = KickAttackAction.toHit(game, attacker.getId(), target, leg);
      damage = KickAttackAction.getDamageFor(attacker, leg, soft);
    } else if (action instanceof PunchAttackAction) {
      int declared = ((PunchAttackAction) action).getArm();
      int arm = declared == PunchAttackAction.LEFT ? declared : PunchAttackAction.RIGHT;
      strike.setKind(arm == PunchAttackAction.LEFT ? "punch_left" : "punch_right");
      toHit = PunchAttackAction.toHit(game, attacker.getId(), target, arm, false);
      damage = PunchAttackAction.getDamageFor(attacker, arm, soft, false);
    } else if (Feature.PUSHES.or(false, () -> action instanceof PushAttackAction)) {
      return Feature.PUSHES.or(
          null,
          () ->
              priced(
                  strike.setKind("push"),
                  PushAttackAction.toHit(game, attacker.getId(), target),
                  0));
    } else if (Feature.SHAKING_OFF.or(false, () -> action instanceof BrushOffAttackAction)) {
      return Feature.SHAKING_OFF.or(
          null, () -> brushing(game, (BrushOffAttackAction) action, strike));
    } else {
      return Feature.CLUBS.or(
          null,
          () ->
              action instanceof ClubAttackAction
                  ? clubbing(game, (ClubAttackAction) action, strike, soft)
                  : null);
    }
    return priced(strike, toHit, damage);
  }

  private static Strike brushing(Game game, BrushOffAttackAction blow, Strike.Builder strike) {
    boolean left = blow.getArm() == BrushOffAttackAction.LEFT;
    int arm = left ? BrushOffAttackAction.LEFT : BrushOffAttackAction.RIGHT;
    Entity attacker = game.getEntity(blow.getEntityId());
    return priced(
        strike.setKind(left ? "brush_left" : "brush_right"),
        BrushOffAttackAction.toHit(game, attacker.getId(), game.getEntity(strike.getTarget()), arm),
        BrushOffAttackAction.getDamageFor(attacker, arm));
  }

  private static Strike clubbing(
      Game game, ClubAttackAction blow, Strike.Builder strike, boolean soft) {
    Entity attacker = game.getEntity(blow.getEntityId());
    Entity target = game.getEntity(strike.getTarget());
    var club = blow.getClub();
    return priced(
        strike.setKind("club").setClub(Math.max(0, attacker.getEquipmentNum(club))),
        ClubAttackAction.toHit(game, attacker.getId(), target, club, ToHitData.HIT_NORMAL, false),
        ClubAttackAction.getDamageFor(attacker, club, soft, false));
  }

  private static Strike priced(Strike.Builder strike, ToHitData toHit, int damage) {
    int table = toHit.getHitTable();
    return strike
        .setToHit(Shots.number(toHit))
        .setDamage(Math.max(0, damage))
        .setTable(
            table == ToHitData.HIT_KICK ? "kick" : table == ToHitData.HIT_PUNCH ? "punch" : "full")
        .build();
  }
}
