package sds.bridge.corpus;

import java.lang.reflect.Method;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import megamek.client.ratgenerator.FormationType;
import megamek.common.Entity;
import megamek.common.EquipmentType;
import megamek.common.Mech;
import megamek.common.MechSummary;
import megamek.common.UnitRole;
import megamek.common.UnitType;
import megamek.common.WeaponType;
import megamek.common.weapons.artillery.ArtilleryWeapon;
import megamek.common.weapons.autocannons.ACWeapon;
import megamek.common.weapons.autocannons.LBXACWeapon;
import megamek.common.weapons.autocannons.UACWeapon;
import megamek.common.weapons.lrms.LRMWeapon;
import megamek.common.weapons.srms.SRMWeapon;
import sds.bridge.seam.CorpusSeam;
import sds.wire.v1.DesignFacts;
import sds.wire.v1.DesignFacts.Armament;
import sds.wire.v1.DesignFacts.Role;
import sds.wire.v1.DesignFacts.WeightClass;

/** Reads the facts that formation criteria use, from a unit in a game or in MegaMek's list. */
public final class Designs {
  /** Indexed by MegaMek's number for the class. */
  private static final List<WeightClass> WEIGHT_CLASSES =
      List.of(
          WeightClass.WEIGHT_CLASS_ULTRA_LIGHT,
          WeightClass.WEIGHT_CLASS_LIGHT,
          WeightClass.WEIGHT_CLASS_MEDIUM,
          WeightClass.WEIGHT_CLASS_HEAVY,
          WeightClass.WEIGHT_CLASS_ASSAULT,
          WeightClass.WEIGHT_CLASS_COLOSSAL);

  private static final Method DAMAGE = damageFigure("getDamageAtRange");
  private static final Method BEST_WEAPON = damageFigure("getSingleWeaponDamageAtRange");

  private Designs() {}

  /**
   * The facts of any unit, custom or canon, as it was built: damage, heat and weather are ignored.
   * It copies a Mek, so ask once for each unit and keep the answer.
   */
  public static DesignFacts facts(Entity unit) {
    MechSummary design = new MechSummary();
    design.setName(unit.getShortNameRaw());
    design.setUnitType(UnitType.getTypeName(unit.getUnitType()));
    design.setEntityType(unit.getEntityType());
    design.setEquipment(unit.getEquipment());
    design.setTotalArmor(unit.getTotalOArmor());
    if (unit instanceof Mech) {
      Entity asBuilt = Repairs.repairedCopy(unit);
      design.setWalkMp(CorpusSeam.listedWalk(asBuilt));
      design.setJumpMp(CorpusSeam.listedJump(asBuilt));
    } else {
      design.setWalkMp(unit.getOriginalWalkMP());
      design.setJumpMp(unit.getOriginalJumpMP());
    }
    return facts(design, unit.getWeightClass(), CorpusSeam.role(unit));
  }

  static DesignFacts facts(MechSummary design) {
    return facts(design, design.getWeightClass(), CorpusSeam.role(design));
  }

  private static DesignFacts facts(MechSummary design, int weightClass, UnitRole role) {
    return DesignFacts.newBuilder()
        .setName(design.getName())
        .setUnitType(isLam(design) ? "LAM" : design.getUnitType())
        .setWeightClass(weightClass(weightClass))
        .setRole(role(role))
        .setWalk(Math.max(0, design.getWalkMp()))
        .setJump(Math.max(0, design.getJumpMp()))
        .setArmor(Math.max(0, design.getTotalArmor()))
        .setDamageAt6(figure(DAMAGE, design, 6))
        .setDamageAt7(figure(DAMAGE, design, 7))
        .setDamageAt9(figure(DAMAGE, design, 9))
        .setDamageAt18(figure(DAMAGE, design, 18))
        .setBestWeaponAt15(figure(BEST_WEAPON, design, 15))
        .setBestWeaponAt18(figure(BEST_WEAPON, design, 18))
        .addAllArmament(armament(design))
        .build();
  }

  static boolean isLam(MechSummary design) {
    return (design.getEntityType() & Entity.ETYPE_LAND_AIR_MECH) != 0;
  }

  static WeightClass weightClass(int number) {
    return number >= 0 && number < WEIGHT_CLASSES.size()
        ? WEIGHT_CLASSES.get(number)
        : WeightClass.WEIGHT_CLASS_UNSPECIFIED;
  }

  private static Role role(UnitRole role) {
    for (Role known : Role.values()) {
      if (role != null && known.name().equals("ROLE_" + role.name())) {
        return known;
      }
    }
    return Role.ROLE_UNSPECIFIED;
  }

  private static Set<Armament> armament(MechSummary design) {
    Set<Armament> found = EnumSet.noneOf(Armament.class);
    for (String name : design.getEquipmentNames()) {
      EquipmentType type = EquipmentType.get(name);
      if (type instanceof ACWeapon) {
        found.add(Armament.ARMAMENT_AC);
      }
      if (type instanceof LBXACWeapon) {
        found.add(Armament.ARMAMENT_LBX);
      }
      if (type instanceof UACWeapon) {
        found.add(Armament.ARMAMENT_UAC);
      }
      if (type instanceof SRMWeapon) {
        found.add(Armament.ARMAMENT_SRM);
      }
      if (type instanceof LRMWeapon) {
        found.add(Armament.ARMAMENT_LRM);
      }
      if (type instanceof ArtilleryWeapon) {
        found.add(Armament.ARMAMENT_ARTILLERY);
      }
      if (type instanceof WeaponType && ((WeaponType) type).hasIndirectFire()) {
        found.add(Armament.ARMAMENT_INDIRECT);
      }
    }
    return found;
  }

  /** MegaMek keeps its damage figures private, and the criteria depend on their every quirk. */
  private static Method damageFigure(String name) {
    try {
      Method method = FormationType.class.getDeclaredMethod(name, MechSummary.class, int.class);
      method.setAccessible(true);
      return method;
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException("This MegaMek has no FormationType." + name, e);
    }
  }

  private static int figure(Method method, MechSummary design, int range) {
    try {
      return ((Number) method.invoke(null, design, range)).intValue();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("MegaMek cannot rate the weapons of " + design.getName(), e);
    }
  }
}
