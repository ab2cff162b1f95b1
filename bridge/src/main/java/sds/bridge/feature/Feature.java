package sds.bridge.feature;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.logging.log4j.LogManager;

/**
 * What SDS can do without, on a MegaMek that lacks a class or a member. Each feature has a sentence
 * that tells a player what its loss means.
 *
 * <p>Code belongs to a feature when it is reached only through that feature's {@link #or} or {@link
 * #run}, or from an entry point marked {@link PartOf}. The build works that out from the calls. If
 * such code does not compile, the whole feature is off and the rest of the bridge runs.
 */
public enum Feature {
  /** Not optional. It marks the entry points that a game cannot do without. */
  CORE("SDS cannot play."),

  // Turns.
  DEPLOYMENT("Princess deploys SDS's units."),
  MOVEMENT("Princess moves SDS's units."),
  FIRING("Princess fires SDS's weapons."),
  PHYSICAL("Princess makes SDS's physical attacks."),
  STAND_IN("SDS passes the turns that Princess would have taken for it."),
  QUIET_PRINCESS("Princess thinks all game behind SDS, which is slower."),

  // What SDS's units can do.
  JUMPING("SDS neither jumps nor expects others to."),
  PATHFINDING("A service must give each step of a walk, as SDS's own does."),
  LEAVING("SDS's units neither leave the board nor eject."),
  TWISTING("SDS turns no torsos or turrets."),
  AMMUNITION("Weapons fire the ammunition that is loaded."),
  WEAPON_MODES("Weapons stay in the mode they are in, so there is no rapid or indirect fire."),
  ARTILLERY("SDS fires no artillery."),
  SPOTTING("SDS does not spot for indirect fire."),
  BUILDINGS("SDS does not shoot at buildings, and may deploy on them."),
  PUSHES("SDS does not push."),
  SHAKING_OFF("SDS neither brushes nor shakes off swarming troops."),
  RAMMING("SDS neither charges nor attacks from above."),
  CARRYING("SDS does not load units, and Princess moves those that carry others."),
  FLIGHT("SDS's units change neither their height nor their floor."),
  BOOSTERS("SDS does not use MASC or superchargers."),
  DESIGNATORS("SDS does not use TAG, or notice what is tagged or carries a Narc pod."),
  SEARCHLIGHTS("SDS does not use searchlights."),
  DUMPING("SDS does not dump ammunition."),
  AIMED_SHOTS("SDS does not aim at the locations of an immobile target."),
  FLIPPED_ARMS("SDS does not flip a Mek's arms."),
  SECOND_TURRETS("SDS does not turn a vehicle's second turret."),

  VOLLEY_CHECKS("SDS does not notice shots that MegaMek will not fire together."),
  CLUBS("SDS swings no hatchets, swords or clubs."),
  JAMS("SDS does not clear jammed weapons or turrets."),
  SWITCHES("SDS does not switch stealth armour or anti-missile systems."),
  AMBUSHES("SDS's hidden units stay hidden until an enemy finds them."),

  // What the service is told.
  DESIGN_FACTS("SDS's units count towards no formation."),
  FORCES("SDS groups its units in fours, whatever their forces are."),
  OTHER_UNITS("Princess plays every unit but Meks, and SDS overlooks the weapons of such units."),
  INFANTRY("SDS misjudges the damage that infantry deal and take."),
  SPECIAL_WEAPONS("SDS takes one-shot launchers, Artemis, flamers and the like for plain weapons."),
  ARCS("While moving, SDS takes every weapon to point forwards."),
  TO_HIT_ESTIMATES("While moving, SDS leaves equipment and abilities out of its to-hit numbers."),
  CONDITIONS("While moving, SDS assumes a clear and mild day."),
  QUIRKS("While moving, SDS overlooks quirks."),
  CREWS("While moving, SDS takes every pilot for an unhurt regular."),
  SPEEDS("SDS works out running speed from walking speed."),
  HEAT_SOURCES("SDS counts only the usual heat of weapons and moving."),
  CRITICALS("SDS overlooks CASE, ammunition that can explode, and engine and gyro hits."),
  LEG_DAMAGE("SDS does not foresee what damaged legs and gyros prevent."),
  STATES("SDS does not notice that a unit is shut down, stuck or crippled."),
  EQUIPMENT("SDS overlooks ECM, C3, stealth armour, MASC and the like."),
  BATTLE_VALUE("SDS values units by their weight."),
  MOVES_MADE("While moving, SDS does not know how fast others have moved."),
  DECLARATIONS("SDS does not see the attacks that have been declared."),
  REMOVALS("SDS does not know why a unit left the game."),
  DOUBLE_BLIND("Under double blind, SDS sees no enemy."),
  HONOUR("SDS spares a withdrawing enemy even if its side has not done the same."),
  EDGES("SDS does not know where the players deploy."),
  ROADS("SDS does not know which way roads, bridges and cliffs run."),
  STRUCTURES("SDS does not see the damage to buildings and bridges."),
  MINEFIELDS("SDS does not see minefields."),
  AUDITS("Recordings hold no audit of shots."),

  // The seat in a player's game.
  MISSIONS("SDS does not adopt a Princess's edges and targets."),
  VICTORY_OPTIONS("SDS does not play for the victory conditions in the game's options."),
  CAMPAIGN_OBJECTIVES("SDS does not play for the objectives of MekHQ's scenarios."),
  SCENARIO_OBJECTIVES("SDS does not play for a scenario file's victory conditions."),
  MARKERS("SDS does not play for objective markers."),
  SLIDERS("SDS does not adopt a Princess's sliders, and knows only four of her presets."),
  UNIT_LISTS("SDS cannot load a .mul file whole."),
  LATE_ABILITIES("A list's pilots have only the abilities that were allowed when SDS joined."),
  OPTION_NOTICES("SDS does not say which of the host's options it ignores."),
  SAVED_ORDERS("SDS may forget its orders when a saved game is loaded."),
  SEAT_CHOICE("SDS cannot choose its own team and edge."),
  REPLACING("SDS cannot take a Princess's seat."),
  CHAT("SDS does not hear chat, so it takes no orders."),
  WHISPERS("SDS does not answer a commander who is on another team."),
  HANDOVER("A lance given by Change Owner loses its name."),
  PARTING("SDS closes its connection abruptly."),
  OWN_FORCE("SDS cannot bring its own units; give it some in the lobby."),

  // MegaMek's own window.
  WINDOW_EXTRAS("SDS plays in MegaMek's window, but shows no dialogs of its own there."),
  MAP_ORDERS("The map's menu offers no orders for SDS; type them in chat."),
  ADD_BOT("Add Bot gives Princess; use `sds play`."),

  // Hosting.
  HOSTING("SDS cannot host a game, so there is no `sds host`, arena or self-test."),
  RECOVERY("A fault in MegaMek's server can freeze the game with no message."),
  TURN_ORDERS("SDS cannot host with another initiative system."),

  // The arena and the model.
  ARENA("The arena cannot play on this MegaMek."),
  INTERNALS("SDS does not see critical slots or bins, so its model cannot play this game forward."),
  TURN_QUEUE("SDS does not know who moves next."),
  TOLL("The arena does not count damage, falls, explosions or head kills."),
  MODEL_STOCK("SDS cannot read this MegaMek's designs and mapsheets for its model."),

  // The corpus.
  CORPUS("SDS cannot read this MegaMek's designs, and knows only those that it ships with.");

  /** The build's list of the features that are off, each with what MegaMek lacks. */
  private static final Properties LOST = readLost();

  private final String cost;
  private volatile boolean missed;
  private final Set<String> faults = ConcurrentHashMap.newKeySet();

  Feature(String cost) {
    this.cost = cost;
  }

  /** A question that may throw a checked exception. */
  public interface Question<T, E extends Exception> {
    T ask() throws E;
  }

  /** A step that may throw a checked exception. */
  public interface Step<E extends Exception> {
    void take() throws E;
  }

  /**
   * The question's answer, or {@code otherwise} if this feature is off or the question fails with
   * an unchecked exception. Call it on the constant itself, with the lambda written in place.
   */
  public <T, E extends Exception> T or(T otherwise, Question<T, E> question) throws E {
    if (isLost()) {
      missed = true;
      return otherwise;
    }
    try {
      return question.ask();
    } catch (RuntimeException | LinkageError failure) {
      if (faults.add(failure.toString())) {
        LogManager.getLogger(Feature.class).error("{} failed: {}", this, cost, failure);
      }

      return otherwise;
    }
  }

  /** Takes a step as {@link #or} asks a question, and says whether it was taken. */
  public <E extends Exception> boolean run(Step<E> step) throws E {
    return or(
        false,
        () -> {
          step.take();
          return true;
        });
  }

  /** Refuses, in words for the player, if this feature is off. */
  public void require() {
    if (isLost()) {
      throw new IllegalArgumentException(loss());
    }
  }

  public boolean isLost() {
    return LOST.containsKey(name());
  }

  /** Whether this feature is off and something has had to do without it. */
  public boolean isMissed() {
    return missed;
  }

  /** What is lost and why, for the player. */
  public String loss() {
    return isLost() ? "This MegaMek lacks " + LOST.getProperty(name()) + ". " + cost : cost;
  }

  /** A sentence for each feature that compiled and has since failed in use. */
  public static List<String> failures() {
    return Arrays.stream(values())
        .filter(feature -> !feature.faults.isEmpty())
        .map(feature -> "A call to MegaMek failed, and whenever it does: " + feature.cost)
        .collect(Collectors.toList());
  }

  private static Properties readLost() {
    Properties lost = new Properties();
    try (InputStream list = Feature.class.getResourceAsStream("lost.properties")) {
      if (list != null) {
        lost.load(list);
      }
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
    return lost;
  }
}
