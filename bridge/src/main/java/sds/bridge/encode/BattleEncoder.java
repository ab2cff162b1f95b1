package sds.bridge.encode;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.IStartingPositions;
import sds.bridge.feature.Feature;
import sds.bridge.runtime.Options;
import sds.bridge.seam.BotSeam;
import sds.bridge.seam.Later;
import sds.bridge.seam.ServerSeam;
import sds.wire.v1.Allegiance;
import sds.wire.v1.Battle;
import sds.wire.v1.Mission;
import sds.wire.v1.Player;
import sds.wire.v1.Rules;
import sds.wire.v1.Unit;

/** Encodes all that a player may see of a game. */
public final class BattleEncoder {
  private final Capabilities capabilities = new Capabilities();
  private final Roster roster = new Roster();
  private final BoardEncoder board = new BoardEncoder();
  private final UnitEncoder units = new UnitEncoder();
  private List<Integer> tagTargets = List.of();

  public Capabilities capabilities() {
    return capabilities;
  }

  public Roster roster() {
    return roster;
  }

  public BoardEncoder board() {
    return board;
  }

  /** Takes up the orders that players have given the seat through MegaMek's own controls. */
  public void heed(boolean holding, List<Integer> tagTargets) {
    capabilities.referrals.setHolding(holding);
    this.tagTargets = tagTargets;
  }

  /**
   * The battle, with its whole board.
   *
   * @param honourable whether an enemy's owner has spared our withdrawing units so far
   */
  public Battle encode(View view, Mission mission, Predicate<Entity> honourable) {
    Game game = view.game();
    roster.observe(view);
    Battle.Builder battle =
        Battle.newBuilder()
            .setRound(Math.max(0, game.getRoundCount()))
            .setRules(rules(view))
            .setBoard(board.encode(game))
            .setMission(mission);
    tagTargets.stream()
        .filter(id -> id >= 0 && !mission.getPriorityTargetsList().contains(id))
        .forEach(id -> battle.getMissionBuilder().addPriorityTargets(id));
    Feature.TURN_QUEUE.run(() -> battle.addAllTurnQueue(TurnQueue.of(view)));
    Feature.STRUCTURES.run(() -> battle.addAllStructures(Surroundings.structures(game)));
    Feature.ARTILLERY.run(() -> battle.addAllShells(Surroundings.shells(view)));
    for (var player : ServerSeam.players(game)) {
      if (!player.isObserver() || player.getId() == view.player().getId()) {
        battle.addPlayers(
            Player.newBuilder()
                .setName(player.getName())
                .setId(player.getId())
                .setAllegiance(view.allegiance(player))
                .setEdge(Feature.EDGES.or("ANY", () -> edge(player.getStartingPos()))));
      }
    }
    for (Unit entry : roster.entries()) {
      Entity unit = view.unit(entry.getId());
      if (entry.hasRemoval()) {
        battle.addUnits(entry);
      } else if (unit != null) {
        Unit.Builder encoded = units.encode(view, unit, entry, capabilities);
        Optional<Boolean> ordered = Later.orderedToWithdraw(unit);
        if (entry.getAllegiance() == Allegiance.ALLEGIANCE_OWN) {
          ordered.ifPresent(leaves -> encoded.addTraits(leaves ? "withdrawing" : "fights_on"));
        } else if (mission.getForcedWithdrawal()
            && entry.getAllegiance() == Allegiance.ALLEGIANCE_ENEMY
            && ordered.orElse(encoded.getTraitsList().contains("crippled"))
            && honourable.test(unit)) {
          encoded.addTraits("withdrawing");
        }
        battle.addUnits(encoded);
      }
    }
    return battle.build();
  }

  private static Rules rules(View view) {
    Game game = view.game();
    return Rules.newBuilder()
        .setMegamekVersion(BotSeam.version())
        .setEdition(BotSeam.edition(game))
        .setDoubleBlind(view.isDoubleBlind())
        .setDark(Feature.SEARCHLIGHTS.or(false, () -> BotSeam.isDark(game)))
        .setIndirectFire(Options.isOn(game, "indirect_fire"))
        .setConditionsModifier(Feature.CONDITIONS.or(0, () -> conditionsModifier(view)))
        .build();
  }

  private static int conditionsModifier(View view) {
    return view.units().stream()
        .filter(unit -> !Kinds.of(unit).equals("infantry") && !Kinds.of(unit).equals("pilot"))
        .findFirst()
        .map(unit -> Conditions.forUnit(view.game(), unit))
        .orElse(0);
  }

  /** A starting position, as the wire names it. */
  private static String edge(int position) {
    String[] names = IStartingPositions.START_LOCATION_NAMES;
    String name = position >= 0 && position < names.length ? names[position] : "Any";
    name = name.replace(" (deep)", "").toUpperCase(Locale.ROOT);
    return name.equals("EDG") ? "EDGE" : name.equals("CTR") ? "CENTER" : name;
  }
}
