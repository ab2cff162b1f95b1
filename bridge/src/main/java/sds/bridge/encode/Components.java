package sds.bridge.encode;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import megamek.common.AmmoType;
import megamek.common.CriticalSlot;
import megamek.common.Entity;
import megamek.common.EquipmentType;
import megamek.common.Mech;
import megamek.common.MiscType;
import megamek.common.Mounted;
import megamek.common.WeaponType;
import megamek.common.actions.ClubAttackAction;
import sds.bridge.seam.BotSeam;
import sds.bridge.seam.EquipmentSeam;
import sds.wire.v1.Component;

/** Lists a unit's systems and equipment, with the critical slots that each takes. */
final class Components {
  private static final Map<Integer, String> SYSTEMS =
      Map.ofEntries(
          Map.entry(Mech.SYSTEM_ENGINE, "engine"),
          Map.entry(Mech.SYSTEM_GYRO, "gyro"),
          Map.entry(Mech.SYSTEM_COCKPIT, "cockpit"),
          Map.entry(Mech.SYSTEM_SENSORS, "sensors"),
          Map.entry(Mech.SYSTEM_LIFE_SUPPORT, "life_support"),
          Map.entry(Mech.ACTUATOR_SHOULDER, "shoulder"),
          Map.entry(Mech.ACTUATOR_UPPER_ARM, "upper_arm"),
          Map.entry(Mech.ACTUATOR_LOWER_ARM, "lower_arm"),
          Map.entry(Mech.ACTUATOR_HAND, "hand"),
          Map.entry(Mech.ACTUATOR_HIP, "hip"),
          Map.entry(Mech.ACTUATOR_UPPER_LEG, "upper_leg"),
          Map.entry(Mech.ACTUATOR_LOWER_LEG, "lower_leg"),
          Map.entry(Mech.ACTUATOR_FOOT, "foot"));
  private static final Set<String> NAMED_MUNITIONS =
      Set.of("INFERNO", "PRECISION", "ARMOR_PIERCING");

  private Components() {}

  static List<Component> of(Entity unit) {
    List<Component> components = new ArrayList<>();
    List<Mounted> unplaced = new ArrayList<>(unit.getEquipment());
    for (int at = 0; unit instanceof Mech && at < unit.locations(); at++) {
      slotted(unit, at, unplaced).forEach(component -> components.add(component.build()));
    }
    for (Mounted mount : unplaced) {
      if (mount.getLocation() != Entity.LOC_NONE || sinking(mount.getType()) == 0) {
        components.add(equipment(unit, mount, mount.getLocation()).build());
      }
    }
    return components;
  }

  /** The heat that a piece of equipment sheds. */
  static int sinking(EquipmentType type) {
    if (!(type instanceof MiscType)) {
      return 0;
    }
    boolean doubled =
        type.hasFlag(MiscType.F_DOUBLE_HEAT_SINK)
            || type.hasFlag(MiscType.F_IS_DOUBLE_HEAT_SINK_PROTOTYPE);
    return type.hasFlag(MiscType.F_HEAT_SINK) ? 1 : doubled ? 2 : 0;
  }

  /** The components in a location's slots. Their equipment is struck off `unplaced`. */
  private static Iterable<Component.Builder> slotted(Entity unit, int at, List<Mounted> unplaced) {
    Map<Object, Component.Builder> found = new LinkedHashMap<>();
    for (int index = 0; index < unit.getNumberOfCriticals(at); index++) {
      CriticalSlot slot = unit.getCritical(at, index);
      if (slot == null || !slot.isEverHittable()) {
        continue;
      }
      Mounted mount = slot.getType() == CriticalSlot.TYPE_SYSTEM ? null : slot.getMount();
      unplaced.removeIf(other -> other == mount);
      Component.Builder component =
          mount == null
              ? found.computeIfAbsent(slot.getIndex(), key -> system(unit, slot, at))
              : found.computeIfAbsent(
                  "equipment " + unit.getEquipmentNum(mount), key -> equipment(unit, mount, at));
      component
          .setSlots(component.getSlots() + 1)
          .setHits(component.getHits() + (slot.isHittable() ? 0 : 1))
          .setArmoredSlots(component.getArmoredSlots() + (slot.isArmored() ? 1 : 0));
    }
    return found.values();
  }

  private static Component.Builder system(Entity unit, CriticalSlot slot, int at) {
    return Component.newBuilder()
        .setKind(SYSTEMS.getOrDefault(slot.getIndex(), "other"))
        .setLocation(Locations.name(unit, at));
  }

  private static Component.Builder equipment(Entity unit, Mounted mount, int at) {
    EquipmentType type = mount.getType();
    Component.Builder component =
        Component.newBuilder()
            .setId(unit.getEquipmentNum(mount))
            .setName(type.getName())
            .setLocation(at == Entity.LOC_NONE ? "" : Locations.name(unit, at))
            .setDisabled(mount.isInoperable());
    trait(component, "blown_off", mount.isMissing() && !mount.isDestroyed() && !mount.isBreached());
    if (type.isExplosive(mount)) {
      component.setExplosion(Math.max(0, mount.getExplosionDamage()));
    }
    if (type instanceof AmmoType) {
      return bin(mount, component);
    }
    return type instanceof WeaponType
        ? weapon(unit, mount, component)
        : device(unit, mount, component);
  }

  private static Component.Builder bin(Mounted mount, Component.Builder component) {
    AmmoType ammo = (AmmoType) mount.getType();
    int rounds = Math.max(0, mount.getBaseShotsLeft());
    BotSeam.munitions(ammo).stream()
        .filter(NAMED_MUNITIONS::contains)
        .sorted()
        .forEach(munition -> component.addTraits(munition.toLowerCase(Locale.ROOT)));
    return component
        .setKind("bin")
        .setAmmunition(ammo.getInternalName())
        .setAmount(rounds)
        .setExplosion(component.getExplosion() / Math.max(1, rounds));
  }

  private static Component.Builder weapon(Entity unit, Mounted mount, Component.Builder component) {
    WeaponType type = (WeaponType) mount.getType();
    boolean defensive = type.hasFlag(WeaponType.F_AMS);
    boolean oneShot = type.hasFlag(WeaponType.F_ONESHOT);
    trait(component, "energy", type.hasFlag(WeaponType.F_ENERGY));
    trait(component, "ballistic", type.hasFlag(WeaponType.F_BALLISTIC));
    trait(component, "missile", type.hasFlag(WeaponType.F_MISSILE));
    trait(component, "direct_fire", type.hasFlag(WeaponType.F_DIRECT_FIRE));
    trait(component, "rotary", BotSeam.ammoKind(type).equals("AC_ROTARY"));
    trait(component, "one_shot", oneShot);
    trait(component, "jammed", mount.isJammed());
    if (defensive || oneShot) {
      link(unit, mount, component);
    }
    return component
        .setKind(defensive ? "anti_missile" : "weapon")
        .setAmount(defensive ? Math.max(0, type.getHeat()) : 0);
  }

  private static Component.Builder device(Entity unit, Mounted mount, Component.Builder component) {
    EquipmentType type = mount.getType();
    component.setKind(deviceKind(type)).setAmount(sinking(type));
    if (component.getKind().equals("fire_control")) {
      link(unit, mount, component);
    } else if (unit instanceof Mech && component.getKind().equals("partial_wing")) {
      component.setAmount(Math.max(0, ((Mech) unit).getPartialWingJumpBonus(mount)));
    } else if (unit instanceof Mech && component.getKind().equals("club")) {
      component
          .setAmount(Math.max(0, EquipmentSeam.clubDamage(unit, mount)))
          .setModifier(ClubAttackAction.getHitModFor((MiscType) type));
    }
    return component;
  }

  private static String deviceKind(EquipmentType type) {
    Map<String, Boolean> kinds = new LinkedHashMap<>();
    kinds.put("heat_sink", sinking(type) > 0);
    kinds.put("jump_jet", type.hasFlag(MiscType.F_JUMP_JET));
    kinds.put("partial_wing", type.hasFlag(MiscType.F_PARTIAL_WING));
    kinds.put("targeting_computer", type.hasFlag(MiscType.F_TARGCOMP));
    kinds.put(
        "fire_control",
        type.hasFlag(MiscType.F_ARTEMIS)
            || type.hasFlag(MiscType.F_ARTEMIS_V)
            || type.hasFlag(MiscType.F_APOLLO));
    kinds.put("ecm", type.hasFlag(MiscType.F_ECM));
    kinds.put("stealth", type.hasFlag(MiscType.F_STEALTH));
    kinds.put("tsm", type.hasFlag(MiscType.F_TSM));
    kinds.put("aes", type.hasFlag(MiscType.F_ACTUATOR_ENHANCEMENT_SYSTEM));
    kinds.put("club", type.hasFlag(MiscType.F_CLUB));
    kinds.put("claw", type.hasFlag(MiscType.F_HAND_WEAPON));
    kinds.put("talon", type.hasFlag(MiscType.F_TALON));
    return kinds.keySet().stream().filter(kinds::get).findFirst().orElse("other");
  }

  private static void link(Entity unit, Mounted mount, Component.Builder component) {
    if (mount.getLinked() != null && unit.getEquipmentNum(mount.getLinked()) >= 0) {
      component.setLinked(unit.getEquipmentNum(mount.getLinked()));
    }
  }

  private static void trait(Component.Builder component, String name, boolean holds) {
    if (holds) {
      component.addTraits(name);
    }
  }
}
