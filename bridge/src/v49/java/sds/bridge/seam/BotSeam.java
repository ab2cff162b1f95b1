package sds.bridge.seam;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import megamek.MMConstants;
import megamek.client.Client;
import megamek.client.bot.princess.Princess;
import megamek.common.AmmoType;
import megamek.common.Compute;
import megamek.common.Coords;
import megamek.common.Entity;
import megamek.common.EntityMovementType;
import megamek.common.Game;
import megamek.common.HexTarget;
import megamek.common.Mounted;
import megamek.common.MovePath;
import megamek.common.PlanetaryConditions;
import megamek.common.TargetRoll;
import megamek.common.Targetable;
import megamek.common.ToHitData;
import megamek.common.VTOL;
import megamek.common.WeaponType;
import megamek.common.actions.ClubAttackAction;

/** The bot's calls that differ between versions of MegaMek, for 0.49. */
public final class BotSeam {
  /** The field in which Princess keeps her look-ahead thread. */
  public static final String PRECOGNITION_THREAD = "precogThread";

  private static final Map<Long, String> AMMO_KINDS = ammoConstants("T_");
  private static final Map<Long, String> MUNITIONS = ammoConstants("M_");

  private BotSeam() {}

  public static String version() {
    return MMConstants.VERSION.toString();
  }

  /** "total_warfare" or "core". */
  public static String edition(Game game) {
    return "total_warfare";
  }

  /** Makes sure that Princess's look-ahead thread runs. Here her constructor has started it. */
  public static void startPrecognition(Princess princess) {}

  /** The family of ammunition that a weapon takes: "NA", "LRM", "AC_ULTRA", ... */
  public static String ammoKind(WeaponType weapon) {
    return AMMO_KINDS.getOrDefault((long) weapon.getAmmoType(), "");
  }

  /** What is special about a round: "CLUSTER", "INFERNO", ... Empty for a standard one. */
  public static Set<String> munitions(AmmoType ammo) {
    Set<String> names = new HashSet<>();
    for (long bits = ammo.getMunitionType(); bits != 0; bits &= bits - 1) {
      names.add(MUNITIONS.getOrDefault(Long.lowestOneBit(bits), ""));
    }
    return names;
  }

  public static void sendAmmoChange(Client client, int unit, int weapon, int bin) {
    client.sendAmmoChange(unit, weapon, bin);
  }

  public static void deploy(Client client, int unit, Coords hex, int facing, int elevation) {
    // The server adds this to the height that it chooses for a VTOL.
    client.deploy(
        unit, hex, facing, client.getGame().getEntity(unit) instanceof VTOL ? 0 : elevation);
  }

  /** Whether the unit is now to deploy as the first step of its move, as under Core Rules. */
  public static boolean walksOn(Game game, Entity unit) {
    return false;
  }

  /** An empty path, or for a unit that walks on and has been placed, one that deploys it. */
  public static MovePath startPath(Game game, Entity unit, boolean walkingOn) {
    return new MovePath(game, unit);
  }

  public static boolean isOccupied(Game game, Entity unit, Coords hex) {
    return Compute.stackingViolation(game, unit.getId(), hex) != null;
  }

  /** Whether the terrain would destroy a unit that is allowed on it. This version cannot say. */
  public static boolean isDeadly(Entity unit, Coords hex) {
    return false;
  }

  /** Whether the unit may leave the board from where it stands. */
  public static boolean canFlee(Entity unit) {
    return unit.canFlee();
  }

  /** Whether damage makes a Mek roll after it runs. */
  public static boolean rollsToRun(Entity mek) {
    return mek.checkRunningWithDamage(EntityMovementType.MOVE_RUN).getValue()
        != TargetRoll.CHECK_FALSE;
  }

  /** Whether damage makes a Mek roll after it jumps. */
  public static boolean rollsToLand(Entity mek) {
    return mek.checkLandingWithDamage(EntityMovementType.MOVE_JUMP).getValue()
        != TargetRoll.CHECK_FALSE;
  }

  public static int coolWalk(Entity unit) {
    return unit.getWalkMP(true, true);
  }

  public static int runWithoutBoosters(Entity unit) {
    return unit.getRunMPwithoutMASC();
  }

  public static boolean isInArc(Game game, Entity attacker, int weapon, Targetable target) {
    return Compute.isInArc(game, attacker.getId(), weapon, target);
  }

  public static Targetable artilleryTarget(Game game, Coords hex) {
    return new HexTarget(hex, Targetable.TYPE_HEX_ARTILLERY);
  }

  public static ClubAttackAction clubAttack(Entity attacker, Entity target, Mounted club) {
    return new ClubAttackAction(attacker.getId(), target.getId(), club, ToHitData.HIT_NORMAL);
  }

  /** Whether it is so dark that searchlights help. */
  public static boolean isDark(Game game) {
    return game.getPlanetaryConditions().isSearchlightEffective();
  }

  /** Which of "dark", "weather" and "gravity" differ from a clear day. */
  public static List<String> conditions(Game game) {
    PlanetaryConditions conditions = game.getPlanetaryConditions();
    List<String> unusual = new ArrayList<>();
    if (conditions.getLight() != PlanetaryConditions.L_DAY) {
      unusual.add("dark");
    }
    if (conditions.getWeather() != PlanetaryConditions.WE_NONE
        || conditions.getWindStrength() != PlanetaryConditions.WI_NONE
        || conditions.getFog() != PlanetaryConditions.FOG_NONE) {
      unusual.add("weather");
    }
    if (conditions.getGravity() != 1) {
      unusual.add("gravity");
    }
    return unusual;
  }

  /** The strength of the wind, from calm (0) to the stronger kind of tornado (6). */
  public static int wind(PlanetaryConditions conditions) {
    return conditions.getWindStrength();
  }

  public static boolean isHeavyFog(PlanetaryConditions conditions) {
    return conditions.getFog() == PlanetaryConditions.FOG_HEAVY;
  }

  private static Map<Long, String> ammoConstants(String prefix) {
    Map<Long, String> names = new HashMap<>();
    for (Field field : AmmoType.class.getDeclaredFields()) {
      boolean ordinal =
          prefix.equals("T_") ? field.getType() == int.class : field.getType() == long.class;
      if (ordinal
          && field.getName().startsWith(prefix)
          && Modifier.isPublic(field.getModifiers())) {
        try {
          names.putIfAbsent(field.getLong(null), field.getName().substring(prefix.length()));
        } catch (IllegalAccessException impossible) {
          throw new IllegalStateException(impossible);
        }
      }
    }
    return names;
  }
}
