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
import sds.bridge.feature.Feature;
import sds.bridge.seam.BotSeam;
import sds.bridge.seam.EquipmentSeam;
import sds.wire.v1.Load;

/** One way to fire a weapon, in MegaMek's terms: a bin and a mode. It is a wire load's twin. */
public final class Loading {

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

  /** Every way to fire a weapon that harms or marks a unit, in the order of the wire's loads. */
  public static List<Loading> of(Entity unit, Mounted weapon) {
    List<Loading> loadings = new ArrayList<>();
    if (weapon.isInoperable()
        || Feature.JAMS.or(false, () -> weapon.isJammed())
        || Feature.SPECIAL_WEAPONS.or(
            false, () -> weapon.isFired() || EquipmentSeam.isInArray(unit, weapon))) {
      return loadings;
    }
    for (Mounted bin : bins(unit, weapon)) {
      for (int mode : Modes.direct(weapon)) {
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

  /** The number of the mode to fire in, or {@link Modes#NONE}. */
  public int mode(boolean indirect) {
    return indirect ? Modes.indirect(weapon) : mode;
  }

  /** Whether the weapon is set up this way now, leaving indirect fire aside. */
  boolean isCurrent() {
    Mounted linked = weapon.getLinked();

    return (bin == null || (linked != null && linked.getType() == bin.getType()))
        && (mode == Modes.NONE || mode == Modes.current(weapon) || Modes.isIndirect(weapon));
  }

  /** Asks MegaMek a question with the weapon set up this way, and then puts it back. */
  public <T> T whileSet(boolean indirect, Supplier<T> question) {
    Mounted oldBin = weapon.getLinked();
    int oldMode = Modes.current(weapon);
    int newMode = mode(indirect);
    boolean switching = newMode != Modes.NONE && newMode != oldMode;
    try {
      if (bin != null) {
        link(bin);
      }
      if (switching) {
        Modes.set(weapon, newMode);
      }
      return question.get();
    } finally {
      if (bin != null) {
        link(oldBin);
      }
      if (switching) {
        Modes.set(weapon, oldMode);
      }
    }
  }

  private void link(Mounted other) {
    Feature.AMMUNITION.run(() -> weapon.setLinked(other));
  }

  /** One bin of each munition, in the design's order; a lone null if the weapon needs none. */
  private static Collection<Mounted> bins(Entity unit, Mounted weapon) {
    WeaponType type = (WeaponType) weapon.getType();
    Mounted linked = weapon.getLinked();
    if (BotSeam.ammoKind(type).equals("NA") || Armament.isSmallArm(weapon)) {
      return Collections.singletonList(null);
    }
    List<Mounted> loaded =
        linked != null && isHarmful(weapon, linked) ? List.of(linked) : List.of();
    return Armament.isOneShot(weapon)
        ? loaded
        : Feature.AMMUNITION.or(loaded, () -> binsThatFit(unit, weapon));
  }

  private static Collection<Mounted> binsThatFit(Entity unit, Mounted weapon) {
    Mounted linked = weapon.getLinked();
    Map<EquipmentType, Mounted> bins = new LinkedHashMap<>();
    for (Mounted bin : unit.getAmmo()) {
      if (EquipmentSeam.fits(bin, (WeaponType) weapon.getType())
          && isHarmful(weapon, bin)
          && (linked == null || EquipmentSeam.canSwitch(weapon, (AmmoType) bin.getType()))
          && (bin == linked || !bins.containsKey(bin.getType()))) {
        bins.put(bin.getType(), bin);
      }
    }
    return bins.values();
  }

  private static boolean isHarmful(Mounted weapon, Mounted bin) {
    Set<String> munitions = BotSeam.munitions((AmmoType) bin.getType());
    return Armament.isArtillery(weapon)
        ? munitions.isEmpty() || munitions.equals(Set.of("HOMING"))
        : HARMFUL.containsAll(munitions);
  }
}
