package sds.bridge.encode;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import megamek.common.Mounted;
import sds.bridge.feature.Feature;

/** The modes of a piece of equipment, by number. */
public final class Modes {
  /** No mode: the equipment is left as it is. */
  public static final int NONE = -1;

  private static final Set<String> RATES =
      Set.of("Single", "Ultra", "2-shot", "3-shot", "4-shot", "5-shot", "6-shot");

  private Modes() {}

  /** The mode with this name, or {@link #NONE}. */
  public static int named(Mounted equipment, String name) {
    return Feature.WEAPON_MODES.or(NONE, () -> names(equipment).indexOf(name));
  }

  /** The mode that the equipment is in, or {@link #NONE}. */
  public static int current(Mounted equipment) {
    return Feature.WEAPON_MODES.or(NONE, () -> named(equipment, equipment.curMode().getName()));
  }

  /** The mode that the equipment will be in next round, or {@link #NONE}. */
  public static int coming(Mounted equipment) {
    int pending = named(equipment, equipment.pendingMode().getName());
    return pending == NONE ? current(equipment) : pending;
  }

  /** The mode for indirect fire, or {@link #NONE}. */
  static int indirect(Mounted weapon) {
    return named(weapon, "Indirect");
  }

  static boolean isIndirect(Mounted weapon) {
    return indirect(weapon) != NONE && indirect(weapon) == current(weapon);
  }

  /** Changes this client's copy of the weapon. */
  public static void set(Mounted weapon, int mode) {
    Feature.WEAPON_MODES.run(() -> weapon.setMode(mode));
  }

  /** The modes in which a weapon can fire directly this turn; at least one. */
  static List<Integer> direct(Mounted weapon) {
    List<Integer> rates = Feature.WEAPON_MODES.or(List.of(), () -> rates(weapon));
    // A launcher's direct mode has no name.
    return rates.isEmpty() ? List.of(named(weapon, "")) : rates;
  }

  private static List<Integer> rates(Mounted weapon) {
    List<String> names = names(weapon);
    List<Integer> rates = new ArrayList<>();
    for (int mode = 0; mode < names.size(); mode++) {
      if (RATES.contains(names.get(mode)) && weapon.canInstantSwitch(mode)) {
        rates.add(mode);
      }
    }
    return rates;
  }

  private static List<String> names(Mounted equipment) {
    List<String> names = new ArrayList<>();
    for (int mode = 0; mode < equipment.getType().getModesCount(); mode++) {
      names.add(equipment.getType().getMode(mode).getName());
    }
    return names;
  }
}
