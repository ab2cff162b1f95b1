package sds.bridge.encode;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import megamek.common.AmmoType;
import megamek.common.Entity;
import megamek.common.EquipmentType;
import megamek.common.Mounted;
import megamek.common.WeaponType;
import megamek.common.weapons.infantry.InfantryWeapon;
import sds.bridge.seam.BotSeam;
import sds.bridge.seam.EquipmentSeam;
import sds.wire.v1.Load;

/** One way to fire a weapon, in MegaMek's terms: a bin and a mode. It is a wire load's twin. */
public final class Loading {
  static final String INDIRECT = "Indirect";

  private static final Set<String> RATES =
      Set.of("Single", "Ultra", "2-shot", "3-shot", "4-shot", "5-shot", "6-shot");

  /** Munitions that damage a unit. Smoke, mines, flares and the like are not offered. */
  private static final Set<String> HARMFUL =
      Set.of(
          "CLUSTER",
          "ARMOR_PIERCING",
          "FLECHETTE",
          "INCENDIARY_AC",
          "PRECISION",
          "TRACER",
          "FLAK",
          "CASELESS",
          "EXTENDED_RANGE",
          "HIGH_EXPLOSIVE",
          "IATM_IMP",
          "LISTEN_KILL",
          "NARC_CAPABLE",
          "ARTEMIS_CAPABLE",
          "ARTEMIS_V_CAPABLE",
          "DEAD_FIRE",
          "HEAT_SEEKING",
          "TANDEM_CHARGE",
          "SEMIGUIDED",
          "SWARM",
          "SWARM_I",
          "FOLLOW_THE_LEADER",
          "MULTI_PURPOSE",
          "INFERNO");

  private final Mounted weapon;
  private final Mounted bin;
  private final int mode;
  private final Load load;

  private Loading(Entity unit, Mounted weapon, Mounted bin, int mode) {
    this.weapon = weapon;
    this.bin = bin;
    this.mode = mode;
    load = whileSet(false, () -> Loads.encode(unit, weapon, bin));
  }

  /** Every way to fire a weapon that does some harm, in the order of the wire's loads. */
  public static List<Loading> of(Entity unit, Mounted weapon) {
    List<Loading> loadings = new ArrayList<>();
    if (weapon.isInoperable()
        || weapon.isJammed()
        || weapon.isFired()
        || EquipmentSeam.isInArray(unit, weapon)) {
      return loadings;
    }
    for (Mounted bin : bins(unit, weapon)) {
      for (int mode : modes(weapon)) {
        Loading loading = new Loading(unit, weapon, bin, mode);
        if (loading.load != null) {
          loadings.add(loading);
        }
      }
    }
    return loadings;
  }

  public Load load() {
    return load;
  }

  /** The bin to draw on, or null when the weapon needs none. */
  public Mounted bin() {
    return bin;
  }

  /** The number of the mode to fire in, or -1 to leave the weapon as it is. */
  public int mode(boolean indirect) {
    return indirect ? modeNamed(weapon, INDIRECT) : mode;
  }

  /** Whether the weapon is set up this way now, leaving indirect fire aside. */
  boolean isCurrent() {
    Mounted linked = weapon.getLinked();
    int current = modeNamed(weapon, weapon.curMode().getName());
    return (bin == null || (linked != null && linked.getType() == bin.getType()))
        && (mode < 0 || mode == current || weapon.curMode().equals(INDIRECT));
  }

  /** Asks MegaMek a question with the weapon set up this way, and then puts it back. */
  <T> T whileSet(boolean indirect, Supplier<T> question) {
    Mounted oldBin = weapon.getLinked();
    int oldMode = modeNamed(weapon, weapon.curMode().getName());
    int newMode = mode(indirect);
    boolean switching = newMode >= 0 && newMode != oldMode;
    try {
      if (bin != null) {
        BotSeam.link(weapon, bin);
      }
      if (switching) {
        weapon.setMode(newMode);
      }
      return question.get();
    } finally {
      if (bin != null) {
        BotSeam.link(weapon, oldBin);
      }
      if (switching) {
        weapon.setMode(oldMode);
      }
    }
  }

  /** The number of a mode of some equipment, or -1. */
  public static int modeNamed(Mounted equipment, String name) {
    for (int mode = 0; mode < equipment.getType().getModesCount(); mode++) {
      if (equipment.getType().getMode(mode).equals(name)) {
        return mode;
      }
    }
    return -1;
  }

  /** One bin of each munition, in the design's order; a lone null if the weapon needs none. */
  private static Collection<Mounted> bins(Entity unit, Mounted weapon) {
    WeaponType type = (WeaponType) weapon.getType();
    Mounted linked = weapon.getLinked();
    if (BotSeam.ammoKind(type).equals("NA") || type instanceof InfantryWeapon) {
      return Collections.singletonList(null);
    }
    if (type.hasFlag(WeaponType.F_ONESHOT)) {
      return linked != null && isHarmful(type, linked) ? List.of(linked) : List.of();
    }
    Map<EquipmentType, Mounted> bins = new LinkedHashMap<>();
    for (Mounted bin : unit.getAmmo()) {
      if (EquipmentSeam.fits(bin, type)
          && isHarmful(type, bin)
          && (linked == null || EquipmentSeam.canSwitch(weapon, (AmmoType) bin.getType()))
          && (bin == linked || !bins.containsKey(bin.getType()))) {
        bins.put(bin.getType(), bin);
      }
    }
    return bins.values();
  }

  private static boolean isHarmful(WeaponType weapon, Mounted bin) {
    Set<String> munitions = BotSeam.munitions((AmmoType) bin.getType());
    return weapon.hasFlag(WeaponType.F_ARTILLERY)
        ? munitions.isEmpty()
        : HARMFUL.containsAll(munitions);
  }

  private static List<Integer> modes(Mounted weapon) {
    List<Integer> modes = new ArrayList<>();
    for (int mode = 0; mode < weapon.getType().getModesCount(); mode++) {
      if (RATES.contains(weapon.getType().getMode(mode).getName())
          && weapon.canInstantSwitch(mode)) {
        modes.add(mode);
      }
    }
    // A launcher's direct mode has no name.
    return modes.isEmpty() ? List.of(modeNamed(weapon, "")) : modes;
  }
}
