package sds.bridge.encode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import megamek.common.Compute;
import megamek.common.Coords;
import megamek.common.EjectedCrew;
import megamek.common.Entity;
import megamek.common.EntityMovementType;
import megamek.common.Game;
import megamek.common.Mech;
import megamek.common.Mounted;
import megamek.common.MovePath;
import megamek.common.MovePath.MoveStepType;
import megamek.common.PlanetaryConditions;
import megamek.common.WeaponType;
import megamek.common.actions.ClubAttackAction;
import megamek.common.enums.GamePhase;
import sds.bridge.seam.BotSeam;
import sds.wire.v1.Crew;
import sds.wire.v1.Heat;
import sds.wire.v1.Mobility;
import sds.wire.v1.Moved;
import sds.wire.v1.Stance;
import sds.wire.v1.Unit;
import sds.wire.v1.Weapon;

/**
 * Encodes units in play. MegaMek replaces a unit's object whenever the server changes it, so what
 * is costly is kept for as long as the object is the same.
 */
final class UnitEncoder {
  private static final int MUST_FAIL = 13;

  private final Map<Integer, Entity> sources = new HashMap<>();
  private final Map<Integer, Unit> bodies = new HashMap<>();

  /** A unit as it stands, on top of its entry in the roster. */
  Unit.Builder encode(View view, Entity unit, Unit entry) {
    Unit.Builder encoded = body(unit).toBuilder().mergeFrom(entry).setDone(unit.isDone());
    encoded.setKind(Kinds.of(unit));
    if (!view.isOnBoard(unit)) {
      return encoded;
    }
    encoded.setStance(
        Stance.newBuilder()
            .setHex(Hexes.encode(unit.getPosition()))
            .setFacing(Math.floorMod(unit.getFacing(), 6))
            .setAim(Math.floorMod(unit.getSecondaryFacing(), 6))
            .setElevation(unit.getElevation())
            .setProne(unit.isProne()));
    GamePhase phase = view.game().getPhase();
    if (phase.isMovement() && !unit.isDone()) {
      encoded.getMobilityBuilder().setSpent(Math.max(0, unit.mpUsed));
    }
    if (hasMoved(phase, unit)) {
      encoded.setMoved(moved(view.game(), unit));
      if (phase.isMovement() && encoded.hasHeat()) {
        // MegaMek adds the heat of moving only when every unit has moved.
        encoded.getHeatBuilder().setBuilt(encoded.getHeat().getBuilt() + heatOfMoving(unit));
      }
    }
    return encoded;
  }

  static int battleValue(Entity unit) {
    // A network's share is left out: it depends on units that may be out of sight.
    return Math.max(0, unit.calculateBattleValue(true, false));
  }

  /** The weapons that appear on the wire. A pilot's sidearm and a DropShip's bays do not. */
  static List<Mounted> aimed(Entity unit) {
    List<Mounted> weapons = new ArrayList<>();
    if (!(unit instanceof EjectedCrew) && !unit.usesWeaponBays()) {
      weapons.addAll(unit.getWeaponList());
      weapons.removeIf(weapon -> weapon.getType().hasFlag(WeaponType.F_AMS));
    }
    return weapons;
  }

  private Unit body(Entity unit) {
    Unit old = bodies.get(unit.getId());
    if (sources.get(unit.getId()) == unit) {
      return old;
    }
    if (old == null) {
      // Weapons learn their modes, such as indirect fire, from the host's options.
      unit.setGameOptions();
    }
    Unit.Builder body =
        Unit.newBuilder()
            .setHeight(
                unit instanceof Mech
                    ? (((Mech) unit).isSuperHeavy() ? 2 : 1)
                    : Math.max(0, unit.height()))
            .setMobility(mobility(unit))
            .setCrew(crew(unit))
            .addAllLocations(Locations.encode(unit))
            .addAllWeapons(weapons(unit));
    if (unit instanceof Mech) {
      addMekParts((Mech) unit, body);
    }
    body.addAllTraits(Traits.of(unit, body.getCrew().getPiloting() >= MUST_FAIL));
    boolean unharmed =
        old != null
            && old.getLocationsList().equals(body.getLocationsList())
            && old.getMobility().getCoolWalk() == body.getMobility().getCoolWalk();
    body.setBattleValue(unharmed ? old.getBattleValue() : battleValue(unit));
    sources.put(unit.getId(), unit);
    bodies.put(unit.getId(), body.build());
    return bodies.get(unit.getId());
  }

  private static Mobility mobility(Entity unit) {
    Mobility.Builder mobility =
        Mobility.newBuilder()
            .setMode(Kinds.mode(unit))
            .setCoolWalk(Math.max(0, BotSeam.coolWalk(unit)));
    if (!unit.isHidden()) {
      mobility
          .setWalk(Math.max(0, unit.getWalkMP()))
          .setRun(Math.max(0, BotSeam.runWithoutBoosters(unit)))
          .setJump(
              Math.max(
                  0, unit.getPosition() == null ? unit.getJumpMP() : unit.getJumpMPWithTerrain()));
    }
    return mobility.setHexSurcharge(hexSurcharge(unit)).build();
  }

  /** What fog and darkness add to a hex: the cost of a careful step over a reckless one's. */
  private static int hexSurcharge(Entity unit) {
    Game game = unit.getGame();
    Coords here = unit.getPosition();
    if (here == null || !Kinds.isPlayed(unit) || BotSeam.conditions(game).isEmpty()) {
      return 0;
    }
    for (int turns = 0; turns < 6; turns++) {
      if (game.getBoard().contains(here)
          && game.getBoard().contains(here.translated((unit.getFacing() + turns) % 6))) {
        return Math.max(0, stepCost(unit, turns, true) - stepCost(unit, turns, false));
      }
    }
    return 0;
  }

  private static int stepCost(Entity unit, int turns, boolean careful) {
    MovePath path = new MovePath(unit.getGame(), unit);
    path.setCareful(careful);
    for (int turn = 0; turn < turns; turn++) {
      path.addStep(MoveStepType.TURN_RIGHT);
    }
    path.addStep(MoveStepType.FORWARDS);
    return path.getMpUsed();
  }

  private static Crew crew(Entity unit) {
    return Crew.newBuilder()
        .setGunnery(Math.max(0, unit.getCrew().getGunnery()))
        .setPiloting(Math.max(0, Math.min(MUST_FAIL, unit.getBasePilotingRoll().getValue())))
        .setHits(Math.max(0, unit.getCrew().getHits()))
        .setUnconscious(unit.getCrew().isUnconscious())
        .build();
  }

  private static List<Weapon> weapons(Entity unit) {
    List<Weapon> weapons = new ArrayList<>();
    for (Mounted mounted : aimed(unit)) {
      int id = unit.getEquipmentNum(mounted);
      Weapon.Builder weapon =
          Weapon.newBuilder()
              .setId(id)
              .setName(mounted.getName())
              .setLocation(Locations.name(unit, mounted.getLocation()))
              .setArc(BotSeam.arc(unit, id))
              .setTwists(unit.isSecondaryArcWeapon(id));
      Loading.of(unit, mounted).forEach(loading -> weapon.addLoads(loading.load()));
      weapons.add(weapon.build());
    }
    return weapons;
  }

  private static void addMekParts(Mech mek, Unit.Builder body) {
    Heat.Builder heat =
        Heat.newBuilder()
            .setLevel(Math.max(0, mek.heat))
            .setSinking(Math.max(0, mek.getHeatCapacityWithWater()))
            .setIdle(idleHeat(mek))
            .setWalking(Math.max(0, mek.getWalkHeat()))
            .setRunning(Math.max(0, mek.getRunHeat()))
            .setBuilt(Math.max(0, mek.heatBuildup + mek.heatFromExternal));
    for (int hexes = 1; hexes <= Math.max(mek.getJumpMP(), body.getMobility().getJump()); hexes++) {
      heat.addJumping(Math.max(0, mek.getJumpHeat(hexes)));
    }
    body.setHeat(heat).setEngineHits(mek.getEngineHits()).setGyroHits(mek.getGyroHits());
    for (var club : mek.getClubs()) {
      int damage = ClubAttackAction.getDamageFor(mek, club, false, false);
      body.setClubDamage(Math.max(body.getClubDamage(), damage));
    }
  }

  private static int idleHeat(Mech mek) {
    PlanetaryConditions conditions = mek.getGame().getPlanetaryConditions();
    int climate = mek.hasLaserHeatSinks() ? 0 : conditions.getTemperatureDifference(50, -30);
    return mek.getEngineCritHeat()
        + (conditions.getTemperature() > 0 ? climate : -climate)
        + (mek.isStealthOn() || mek.isVoidSigOn() || mek.isNullSigOn() ? 10 : 0)
        + (mek.isChameleonShieldOn() ? 6 : 0)
        + (mek.hasActiveNovaCEWS() ? 2 : 0)
        - (mek.hasQuirk("combat_computer") ? 4 : 0);
  }

  private static boolean hasMoved(GamePhase phase, Entity unit) {
    return phase.isMovement() ? unit.isDone() : !phase.isDeployment() && !phase.isTargeting();
  }

  private static Moved moved(Game game, Entity unit) {
    Moved.Builder moved =
        Moved.newBuilder()
            .setGait(gait(unit.moved))
            .setHexes(Math.max(0, unit.delta_distance))
            .setAttackerModifier(
                Math.min(
                    MUST_FAIL, Compute.getAttackerMovementModifier(game, unit.getId()).getValue()))
            .setTargetModifier(Compute.getTargetMovementModifier(game, unit.getId()).getValue());
    Coords last = null;
    for (Coords hex : unit.getPassedThrough()) {
      if (!hex.equals(last) && game.getBoard().contains(hex)) {
        moved.addPath(Hexes.encode(hex));
      }
      last = hex;
    }
    return moved.build();
  }

  private static String gait(EntityMovementType type) {
    String name = type.name();
    if (name.endsWith("SPRINT")) {
      return "sprint";
    } else if (name.endsWith("RUN") || name.endsWith("SKID") || name.endsWith("OVER_THRUST")) {
      return "run";
    } else if (name.endsWith("WALK") || name.endsWith("STAND") || name.endsWith("SAFE_THRUST")) {
      return "walk";
    }
    return name.endsWith("JUMP") ? "jump" : "none";
  }

  private static int heatOfMoving(Entity unit) {
    switch (gait(unit.moved)) {
      case "walk":
        return unit.getWalkHeat();
      case "run":
        return unit.getRunHeat();
      case "sprint":
        return unit.getSprintHeat();
      case "jump":
        return unit.getJumpHeat(unit.delta_distance);
      default:
        return 0;
    }
  }
}
