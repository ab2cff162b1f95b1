package sds.bridge.encode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import megamek.common.EjectedCrew;
import megamek.common.Entity;
import megamek.common.Mech;
import megamek.common.Mounted;
import megamek.common.actions.ClubAttackAction;
import megamek.common.enums.GamePhase;
import sds.bridge.feature.Feature;
import sds.wire.v1.Allegiance;
import sds.wire.v1.Crew;
import sds.wire.v1.Stance;
import sds.wire.v1.Unit;
import sds.wire.v1.Weapon;

/**
 * Encodes units in play. MegaMek replaces a unit's object whenever the server changes it, so what
 * is costly is kept for as long as the object is the same.
 */
final class UnitEncoder {
  static final int MUST_FAIL = 13;

  private static final int USUAL_VALUE_PER_TON = 22;
  private static final Crew USUAL_CREW = Crew.newBuilder().setGunnery(4).setPiloting(5).build();

  private final Map<Integer, Entity> sources = new HashMap<>();
  private final Map<Integer, Unit> bodies = new HashMap<>();
  private final Map<Integer, Unit> limits = new HashMap<>();

  /** A unit as it stands, on top of its entry in the roster. */
  Unit.Builder encode(View view, Entity unit, Unit entry, Capabilities capabilities) {
    Unit.Builder encoded = body(unit).toBuilder().mergeFrom(entry).setDone(unit.isDone());
    encoded.setKind(Kinds.of(unit));
    if (entry.getAllegiance() == Allegiance.ALLEGIANCE_OWN) {
      encoded.addAllTraits(Traits.ofCommand(unit, capabilities));
    }
    Ties.add(view, unit, encoded);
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
    if (encoded.getKind().equals("turret")) {
      Feature.STRUCTURES.run(
          () ->
              encoded.addAllLocations(
                  Surroundings.turretLocations(view.game(), unit.getPosition())));
    }
    GamePhase phase = view.game().getPhase();
    if (phase.isMovement() && !unit.isDone()) {
      Feature.MOVES_MADE.run(() -> encoded.getMobilityBuilder().setSpent(Math.max(0, unit.mpUsed)));
      if (entry.getAllegiance() == Allegiance.ALLEGIANCE_OWN && capabilities.moves(unit)) {
        encoded.mergeFrom(
            limits.computeIfAbsent(unit.getId(), id -> Probes.limits(unit, encoded.getMobility())));
      }
    }
    if (hasMoved(phase, unit)) {
      Feature.MOVES_MADE.run(() -> MovesMade.add(view.game(), unit, encoded));
    }
    return encoded;
  }

  /** Adds the state in which a unit left play, from which a report tells what destroyed it. */
  static void addWreck(Entity unit, Unit.Builder entry) {
    entry.addAllLocations(Locations.encode(unit));
    entry.setCrew(Feature.CREWS.or(USUAL_CREW, () -> crew(unit)));
    if (unit instanceof Mech) {
      Feature.CRITICALS.run(() -> entry.setEngineHits(((Mech) unit).getEngineHits()));
    }
    Feature.INTERNALS.run(() -> InternalsEncoder.add(unit, entry));
  }

  static int battleValue(Entity unit) {
    // A network's share is left out: it depends on units that may be out of sight.
    return Feature.BATTLE_VALUE.or(
        (int) unit.getWeight() * USUAL_VALUE_PER_TON,
        () -> Math.max(0, unit.calculateBattleValue(true, false)));
  }

  /** The weapons that appear on the wire. A pilot's sidearm and a DropShip's bays do not. */
  static List<Mounted> aimed(Entity unit) {
    List<Mounted> weapons = new ArrayList<>();
    if (Feature.OTHER_UNITS.or(
        unit instanceof Mech, () -> !(unit instanceof EjectedCrew) && !unit.usesWeaponBays())) {
      weapons.addAll(unit.getWeaponList());
      weapons.removeIf(Armament::isAntiMissile);
    }
    if (Kinds.of(unit).equals("battle_armor")) {
      // A squad may fire only one of its small arms in a round.
      weapons.removeAll(
          weapons.stream().filter(Armament::isSmallArm).skip(1).collect(Collectors.toList()));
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
      Feature.WEAPON_MODES.run(() -> unit.setGameOptions());
    }
    Unit.Builder body =
        Unit.newBuilder()
            .setHeight(Feature.OTHER_UNITS.or(unit instanceof Mech ? 1 : 0, () -> height(unit)))
            .setMobility(MobilityEncoder.encode(unit))
            .setCrew(Feature.CREWS.or(USUAL_CREW, () -> crew(unit)))
            .addAllLocations(Locations.encode(unit))
            .addAllWeapons(weapons(unit));
    if (unit instanceof Mech) {
      addMekParts((Mech) unit, body);
    }
    body.addAllTraits(Traits.of(unit, body.getCrew().getPiloting() >= MUST_FAIL));
    Feature.INTERNALS.run(() -> InternalsEncoder.add(unit, body));
    boolean unharmed =
        old != null
            && old.getLocationsList().equals(body.getLocationsList())
            && old.getMobility().getCoolWalk() == body.getMobility().getCoolWalk();
    body.setBattleValue(unharmed ? old.getBattleValue() : battleValue(unit));
    sources.put(unit.getId(), unit);
    limits.remove(unit.getId());
    bodies.put(unit.getId(), body.build());
    return bodies.get(unit.getId());
  }

  private static int height(Entity unit) {
    if (unit instanceof Mech && !Kinds.isConverted(unit)) {
      return ((Mech) unit).isSuperHeavy() ? 2 : 1;
    }
    return Math.max(0, unit.height());
  }

  private static Crew crew(Entity unit) {
    if (unit.getCrew() == null) {
      return USUAL_CREW;
    }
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
              .setName(
                  Feature.SPECIAL_WEAPONS.or(mounted.getType().getName(), () -> mounted.getName()))
              .setLocation(Locations.name(unit, mounted.getLocation()))
              .setArc(Feature.ARCS.or("forward", () -> Arcs.of(unit, id)))
              .setSecondTurret(Turning.isInSecondTurret(unit, mounted))
              .setTwists(Feature.TWISTING.or(false, () -> unit.isSecondaryArcWeapon(id)));
      Loading.of(unit, mounted).forEach(loading -> weapon.addLoads(loading.load()));
      weapons.add(weapon.build());
    }
    return weapons;
  }

  private static void addMekParts(Mech mek, Unit.Builder body) {
    body.setHeat(HeatEncoder.encode(mek, body.getMobility().getJump()));
    Feature.CRITICALS.run(
        () -> body.setEngineHits(mek.getEngineHits()).setGyroHits(mek.getGyroHits()));
    Feature.CLUBS.run(() -> body.setClubDamage(clubDamage(mek)));
  }

  private static int clubDamage(Mech mek) {
    int most = 0;
    for (var club : mek.getClubs()) {
      most = Math.max(most, ClubAttackAction.getDamageFor(mek, club, false, false));
    }
    return most;
  }

  private static boolean hasMoved(GamePhase phase, Entity unit) {
    return phase.isMovement() ? unit.isDone() : !phase.isDeployment() && !phase.isTargeting();
  }
}
