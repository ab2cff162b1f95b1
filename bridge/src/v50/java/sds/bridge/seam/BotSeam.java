package sds.bridge.seam;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import megamek.SuiteConstants;
import megamek.client.Client;
import megamek.client.bot.princess.Princess;
import megamek.common.HexTarget;
import megamek.common.MPCalculationSetting;
import megamek.common.ToHitData;
import megamek.common.actions.ClubAttackAction;
import megamek.common.board.Coords;
import megamek.common.compute.Compute;
import megamek.common.compute.ComputeArc;
import megamek.common.enums.MoveStepType;
import megamek.common.equipment.AmmoType;
import megamek.common.equipment.MiscMounted;
import megamek.common.equipment.Mounted;
import megamek.common.equipment.WeaponType;
import megamek.common.game.Game;
import megamek.common.moves.MovePath;
import megamek.common.options.IOption;
import megamek.common.planetaryConditions.Fog;
import megamek.common.planetaryConditions.Light;
import megamek.common.planetaryConditions.PlanetaryConditions;
import megamek.common.planetaryConditions.Weather;
import megamek.common.planetaryConditions.Wind;
import megamek.common.rolls.TargetRoll;
import megamek.common.units.Entity;
import megamek.common.units.EntityMovementType;
import megamek.common.units.Targetable;

/** The bot's calls that differ between versions of MegaMek, for 0.50.07 and later. */
public final class BotSeam {
  /** The field in which Princess keeps her look-ahead thread. */
  public static final String PRECOGNITION_THREAD = "precognitionThread";

  /** MegaMek's code for a change of ammunition that it should not explain in its report. */
  private static final int NO_REASON = 0;

  private BotSeam() {}

  public static String version() {
    return SuiteConstants.VERSION.toString();
  }

  /** "total_warfare" or "core". */
  public static String edition(Game game) {
    IOption option = game.getOptions().getOption("rules_system");
    String rules = option == null ? "" : String.valueOf(option.getValue());
    return rules.toLowerCase(Locale.ROOT).contains("core") ? "core" : "total_warfare";
  }

  /** Makes sure that Princess's look-ahead thread runs. */
  public static void startPrecognition(Princess princess) {
    princess.startPrecognition();
  }

  /** The family of ammunition that a weapon takes: "NA", "LRM", "AC_ULTRA", ... */
  public static String ammoKind(WeaponType weapon) {
    return weapon.getAmmoType() == null ? "NA" : weapon.getAmmoType().name();
  }

  /** What is special about a round: "CLUSTER", "INFERNO", ... Empty for a standard one. */
  public static Set<String> munitions(AmmoType ammo) {
    Set<String> names = new HashSet<>();
    ammo.getMunitionType().forEach(munition -> names.add(munition.name().replaceFirst("^M_", "")));
    names.remove("STANDARD");
    return names;
  }

  /** The newest versions also ask which unit carries the bin. */
  public static void sendAmmoChange(Client client, int unit, int weapon, int bin) {
    if (!Calls.tell(client, "sendAmmoChange", unit, weapon, bin, unit, NO_REASON)) {
      Calls.tell(client, "sendAmmoChange", unit, weapon, bin, NO_REASON);
    }
  }

  public static void deploy(Client client, int unit, Coords hex, int facing, int elevation) {
    int board = client.getGame().getBoard().getBoardId();
    client.deploy(unit, hex, board, facing, elevation, new ArrayList<>(), false);
  }

  /** Whether the unit is now to deploy as the first step of its move, as under Core Rules. */
  public static boolean walksOn(Game game, Entity unit) {
    return game.getPhase().isMovement() && Later.mayWalkOn(game, unit);
  }

  /** An empty path, or for a unit that walks on and has been placed, one that deploys it. */
  public static MovePath startPath(Game game, Entity unit, boolean walkingOn) {
    MovePath path = new MovePath(game, unit);
    if (walkingOn) {
      path.addStep(MoveStepType.valueOf("DEPLOY")); // new in 0.51.01
    }
    return path;
  }

  public static boolean isOccupied(Game game, Entity unit, Coords hex) {
    return Compute.stackingViolation(game, unit.getId(), hex, unit.climbMode()) != null;
  }

  /** Whether the terrain would destroy a unit that is allowed on it. */
  public static boolean isDeadly(Entity unit, Coords hex) {
    return unit.isLocationDeadly(hex);
  }

  /** Whether the unit may leave the board from where it stands. */
  public static boolean canFlee(Entity unit) {
    return unit.getPosition() != null && unit.canFlee(unit.getPosition());
  }

  /** Whether damage makes a Mek roll after it runs. With Core Rules came a distance to give. */
  public static boolean rollsToRun(Entity mek) {
    String check = "checkRunningWithDamage";
    return Calls.ask(TargetRoll.class, mek, check, EntityMovementType.MOVE_RUN, 1)
        .or(() -> Calls.ask(TargetRoll.class, mek, check, EntityMovementType.MOVE_RUN))
        .filter(BotSeam::isRoll)
        .isPresent();
  }

  /** Whether damage makes a Mek roll after it jumps. */
  public static boolean rollsToLand(Entity mek) {
    return isRoll(mek.checkLandingWithDamage(EntityMovementType.MOVE_JUMP));
  }

  public static int coolWalk(Entity unit) {
    return unit.getWalkMP(MPCalculationSetting.NO_HEAT);
  }

  public static int runWithoutBoosters(Entity unit) {
    return unit.getRunMP(MPCalculationSetting.NO_MASC);
  }

  public static boolean isInArc(Game game, Entity attacker, int weapon, Targetable target) {
    return ComputeArc.isInArc(game, attacker.getId(), weapon, target);
  }

  public static Targetable artilleryTarget(Game game, Coords hex) {
    return new HexTarget(hex, game.getBoard().getBoardId(), Targetable.TYPE_HEX_ARTILLERY);
  }

  public static ClubAttackAction clubAttack(Entity attacker, Entity target, Mounted club) {
    return new ClubAttackAction(
        attacker.getId(), target.getId(), (MiscMounted) club, ToHitData.HIT_NORMAL);
  }

  /** Whether it is so dark that searchlights help. */
  public static boolean isDark(Game game) {
    Light light = game.getPlanetaryConditions().getLight();
    return light == Light.FULL_MOON || light == Light.MOONLESS || light == Light.PITCH_BLACK;
  }

  /** Which of "dark", "weather" and "gravity" differ from a clear day. */
  public static List<String> conditions(Game game) {
    PlanetaryConditions conditions = game.getPlanetaryConditions();
    List<String> unusual = new ArrayList<>();
    if (conditions.getLight() != Light.DAY) {
      unusual.add("dark");
    }
    if (conditions.getWeather() != Weather.CLEAR
        || conditions.getWind() != Wind.CALM
        || conditions.getFog() != Fog.FOG_NONE) {
      unusual.add("weather");
    }
    if (conditions.getGravity() != 1) {
      unusual.add("gravity");
    }
    return unusual;
  }

  /** The strength of the wind, from calm (0) to the stronger kind of tornado (6). */
  public static int wind(PlanetaryConditions conditions) {
    return conditions.getWind().ordinal();
  }

  public static boolean isHeavyFog(PlanetaryConditions conditions) {
    return conditions.getFog().name().endsWith("HEAVY");
  }

  private static boolean isRoll(TargetRoll check) {
    return check.getValue() != TargetRoll.CHECK_FALSE;
  }
}
