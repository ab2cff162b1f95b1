package sds.bridge.encode;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import megamek.common.AmmoType;
import megamek.common.BattleArmor;
import megamek.common.Entity;
import megamek.common.Infantry;
import megamek.common.Mounted;
import megamek.common.WeaponType;
import megamek.common.weapons.infantry.InfantryWeapon;
import sds.bridge.feature.Feature;
import sds.bridge.seam.BotSeam;
import sds.bridge.seam.EquipmentSeam;
import sds.wire.v1.Load;

/** Describes a weapon as it is set up: its reach, its damage and its heat. */
final class Loads {
  private static final int MAPSHEET = 17;
  private static final Set<String> SINGLE_HITS = Set.of("AC_LBX", "AC_LBX_THB", "SBGAUSS");
  private static final Set<String> NOT_FOR_DAMAGE = Set.of("AMS", "APDS");
  private static final int LEG_ATTACK_DAMAGE = 4;

  /** The share of a flight of missiles that the cluster table lands, on average. */
  private static final float LANDED = 2f / 3;

  private final Entity unit;
  private final Mounted weapon;
  private final WeaponType type;
  private final AmmoType ammo;
  private final String kind;
  private final Set<String> munitions;
  private final boolean core;
  private final Load.Builder load = Load.newBuilder();

  private Loads(Entity unit, Mounted weapon, Mounted bin) {
    this.unit = unit;
    this.weapon = weapon;
    type = (WeaponType) weapon.getType();
    ammo = bin == null ? null : (AmmoType) bin.getType();
    kind = BotSeam.ammoKind(type);
    munitions = ammo == null ? Set.of() : BotSeam.munitions(ammo);
    core = Modifiers.isCore(unit);
  }

  /** The load, or null if the weapon can neither harm nor mark a unit this way. */
  static Load encode(Entity unit, Mounted weapon, Mounted bin) {
    return new Loads(unit, weapon, bin).build(bin);
  }

  private Load build(Mounted bin) {
    int shots = Feature.WEAPON_MODES.or(1, () -> EquipmentSeam.shots(weapon));
    String name =
        ammo == null
            ? type.getName()
            : Feature.AMMUNITION.or(type.getName(), () -> ammo.getShortName());
    load.setName(shots > 1 ? name + " x" + shots : name)
        .setHeat(Math.max(0, weapon.getCurrentHeat()));
    if (bin != null) {
      load.setRounds(rounds(bin)).setRoundsFired(shots);
      Feature.INTERNALS.run(() -> load.setAmmunition(ammo.getInternalName()));
    }
    if (NOT_FOR_DAMAGE.contains(kind)
        || (bin != null && load.getRounds() < shots)
        || Feature.TO_HIT_ESTIMATES.or(false, () -> Modifiers.cannotBeAimed(unit, weapon))) {
      return null;
    }
    addRanges();
    addDamage(shots);
    addTraits(shots);
    load.addAllModifiers(
        Feature.TO_HIT_ESTIMATES.or(
            List.of(0, 0, 0), () -> Modifiers.of(unit, weapon, ammo, munitions)));
    boolean harmful =
        load.getDamage(0) > 0
            || load.getTargetHeat() > 0
            || marks()
            || !Armament.assault(weapon).isEmpty();
    return harmful && load.getProjectiles() > 0 ? load.build() : null;
  }

  private int rounds(Mounted bin) {
    int loaded = bin.getUsableShotsLeft();
    return Armament.isOneShot(weapon)
        ? loaded
        : Feature.AMMUNITION.or(loaded, this::roundsInAllBins);
  }

  private int roundsInAllBins() {
    int rounds = 0;
    for (Mounted other : unit.getAmmo()) {
      if (other.getType() == ammo && other.isAmmoUsable()) {
        rounds += other.getUsableShotsLeft();
      }
    }
    return rounds;
  }

  private void addRanges() {
    if (Armament.isSmallArm(weapon)) {
      int step = Feature.INFANTRY.or(1, () -> ((InfantryWeapon) type).getInfantryRange());
      load.addAllRanges(List.of(step, 2 * step, 3 * step));
    } else if (Armament.isArtillery(weapon)) {
      int sheets = Feature.ARTILLERY.or(1, () -> type.getLongRange());
      load.addAllRanges(Collections.nCopies(3, Math.max(1, sheets) * MAPSHEET));
    } else {
      int[] ranges = type.getRanges(weapon);
      load.setMinimumRange(Math.max(0, ranges[0]));
      int reach = 0;
      for (int bracket = 1; bracket <= 3; bracket++) {
        reach = Math.max(reach, ranges[bracket]);
        load.addRanges(reach);
      }
    }
  }

  private void addDamage(int shots) {
    int squad = Feature.INFANTRY.or(1, () -> isCarriedByAll() ? troopers() : 1);
    load.setProjectiles(shots * squad);
    if (marks()) {
      load.setProjectiles(1);
      setDamage(0);
    } else if (!Armament.assault(weapon).isEmpty()) {
      load.setProjectiles(1);
      setDamage(Feature.INFANTRY.or(0f, this::assaultDamage));
    } else if (Armament.isSmallArm(weapon)) {
      load.setProjectiles(Feature.INFANTRY.or(0, this::troopers)).setGroup(2);
      setDamage(Feature.INFANTRY.or(0.0, this::damagePerTrooper).floatValue());
    } else if (munitions.contains("CLUSTER") || kind.equals("SBGAUSS")) {
      load.setProjectiles(type.getRackSize()).setGroup(1);
      setDamage(1);
    } else if (type.getDamage() == WeaponType.DAMAGE_BY_CLUSTERTABLE && ammo != null) {
      addMissiles(squad);
    } else if (Feature.ARTILLERY.or(false, () -> type.getDamage() == WeaponType.DAMAGE_ARTILLERY)) {
      load.setGroup(5);
      setDamage(type.getRackSize());
    } else {
      for (int range : load.getRangesList()) {
        load.addDamage(shell(Math.max(0, type.getDamage(range))));
      }
      if (kind.equals("PLASMA")) {
        load.setTargetHeat(load.getDamage(0) > 0 ? 3.5f : 7);
      } else if (core && Armament.isFlamer(weapon)) {
        load.setTargetHeat(load.getDamage(0));
      }
    }
  }

  private boolean marks() {
    return Armament.isTag(weapon) || kind.endsWith("NARC");
  }

  private boolean isCarriedByAll() {
    return unit instanceof BattleArmor
        && weapon.getLocation() == BattleArmor.LOC_SQUAD
        && !weapon.isSquadSupportWeapon();
  }

  /** Taking hold of a Mek does no damage; what the troops do there afterwards does. */
  private float assaultDamage() {
    if (Armament.assault(weapon).equals("leg_attack")) {
      return LEG_ATTACK_DAMAGE;
    } else if (!type.getInternalName().equals(Armament.SWARM_DAMAGE)) {
      return 0;
    }
    return unit instanceof BattleArmor
        ? ((BattleArmor) unit).calculateSwarmDamage()
        : (float) (troopers() * EquipmentSeam.damagePerTrooper((Infantry) unit));
  }

  private int troopers() {
    return unit instanceof Infantry ? Math.max(0, ((Infantry) unit).getShootingStrength()) : 1;
  }

  private double damagePerTrooper() {
    return unit.isConventionalInfantry()
        ? EquipmentSeam.damagePerTrooper((Infantry) unit)
        : ((InfantryWeapon) type).getInfantryDamage();
  }

  private int shell(int damage) {
    if (munitions.contains("FLECHETTE") || munitions.contains("FLAK")) {
      return damage / 2;
    }
    return munitions.contains("TRACER") ? damage - 1 : damage;
  }

  private void addMissiles(int squad) {
    int each = ammo.getDamagePerShot();
    if (kind.endsWith("ATM")) {
      each =
          munitions.contains("EXTENDED_RANGE") ? 1 : munitions.contains("HIGH_EXPLOSIVE") ? 3 : 2;
    }
    boolean shortRange =
        kind.startsWith("SRM") || (kind.equals("MML") && !Armament.isLongRange(ammo));
    if (munitions.contains("DEAD_FIRE")) {
      each = shortRange ? 3 : 2;
      load.setClusterModifier(-3);
    }
    load.setProjectiles(Math.max(1, type.getRackSize()) * squad);
    int group = core && kind.equals("ATM") ? 6 : 5;
    load.setGroup(shortRange ? each : each >= 5 || SINGLE_HITS.contains(kind) ? 0 : group);
    if (munitions.contains("INFERNO")) {
      load.setTargetHeat(2 * LANDED * load.getProjectiles()).addTraits("inferno");
      each = 0;
    }
    setDamage(each);
    if (munitions.contains("ARTEMIS_V_CAPABLE")
        && Modifiers.isGuidedBy(weapon, Modifiers.Guidance.ARTEMIS_V)) {
      load.setClusterModifier(3).addTraits("artemis");
    } else if (kind.equals("ATM")
        || (munitions.contains("ARTEMIS_CAPABLE")
            && Modifiers.isGuidedBy(weapon, Modifiers.Guidance.ARTEMIS_IV))) {
      load.setClusterModifier(2).addTraits("artemis");
    } else if (kind.equals("MRM")
        && core != Modifiers.isGuidedBy(weapon, Modifiers.Guidance.APOLLO)) {
      // Apollo causes this penalty under Total Warfare, and lifts it under Core Rules.
      load.setClusterModifier(-1);
    }
  }

  private void setDamage(float each) {
    load.addAllDamage(Collections.nCopies(3, each));
  }

  private void addTraits(int shots) {
    boolean lobs =
        Modes.indirect(weapon) != Modes.NONE
            && !(kind.equals("MML") && !Armament.isLongRange(ammo));
    trait("indirect", lobs);
    trait("streak", kind.endsWith("_STREAK") || kind.equals("IATM"));
    trait("artillery", Armament.isArtillery(weapon));
    trait("jams", shots > 1 && kind.startsWith("AC") && !(core && kind.startsWith("AC_ULTRA")));
    trait(
        "flak",
        munitions.contains("CLUSTER")
            || munitions.contains("FLAK")
            || kind.equals("HAG")
            || kind.equals("SBGAUSS"));
    trait(
        "anti_infantry",
        Armament.isMachineGun(weapon)
            || Armament.isFlamer(weapon)
            || munitions.contains("FLECHETTE"));
    trait("underwater", kind.endsWith("_TORPEDO"));
    trait("tag", Armament.isTag(weapon));
    trait("narc", kind.endsWith("NARC"));
    trait("guided", munitions.contains("SEMIGUIDED"));
    trait("homing", munitions.contains("HOMING"));
    trait(Armament.assault(weapon), !Armament.assault(weapon).isEmpty());
    trait(
        "same_hex",
        Kinds.of(unit).equals("battle_armor")
            || Armament.isSmallArm(weapon)
            || !Armament.assault(weapon).isEmpty());
  }

  private void trait(String name, boolean holds) {
    if (holds) {
      load.addTraits(name);
    }
  }
}
