package sds.bridge.server;

import com.google.gson.Gson;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import megamek.common.CriticalSlot;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.GameTurn;
import megamek.common.GameTurn.SpecificEntityTurn;
import megamek.common.GameTurn.UnitNumberTurn;
import megamek.common.GameTurn.UnloadStrandedTurn;
import megamek.common.Protomech;
import megamek.common.enums.GamePhase;
import megamek.common.force.Force;
import megamek.common.net.enums.PacketCommand;
import megamek.common.net.packets.Packet;
import megamek.server.GameManager;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;
import sds.bridge.runtime.Options;

/**
 * MegaMek's game manager, with each phase's turns put in the order that Python's referee gives.
 *
 * <p>A turn names its units by unit number. MegaMek deletes even the past turns that name a unit by
 * its id when that unit is pushed off the board, which would cost another unit its move.
 */
@PartOf(Feature.TURN_ORDERS)
public class Marshal extends GameManager {
  private static final int ANSWER_SECONDS = 20;

  private final BlockingQueue<String> questions = new LinkedBlockingQueue<>();
  private final BlockingQueue<Ruling> rulings = new LinkedBlockingQueue<>();
  private final Map<Integer, Force> forces = new HashMap<>();
  private final Set<Integer> fallen = new HashSet<>();
  private final List<List<Object>> acted = new CopyOnWriteArrayList<>();
  private volatile boolean refereed;
  private int asked;

  /** Python's answer. A turn is a player's id, then the units that may take it; none for any. */
  private static final class Ruling {
    int question;
    List<List<Integer>> turns;
    List<String> announcements;
  }

  /** From now on, asks for the order of each phase. */
  public void takeCharge() {
    refereed = true;
  }

  /** Asks no more. Players who leave a closing server can still bring on a phase. */
  public void standDown() {
    refereed = false;
  }

  /** The phase that is waiting for its order, as JSON, or null if none comes in time. */
  public String question(double seconds) throws InterruptedException {
    return questions.poll(Math.round(seconds * 1000), TimeUnit.MILLISECONDS);
  }

  /** Answers a question. With no turns, MegaMek's own order stands. */
  public void rule(String json) {
    rulings.add(new Gson().fromJson(json, Ruling.class));
  }

  /** The round, phase and unit of each turn taken under the referee, in order, as JSON. */
  public String acted() {
    return new Gson().toJson(acted);
  }

  @Override
  public void handlePacket(int connection, Packet packet) {
    PacketCommand command = packet.getCommand();
    Game game = getGame();
    if (refereed && game.getPhase().isLounge()) {
      forces.clear();
      acted.clear();
      game.getEntitiesVector().forEach(this::forceOf); // double blind takes them apart later
    } else if (refereed
        && (command == PacketCommand.ENTITY_MOVE || command == PacketCommand.ENTITY_ATTACK)) {
      Entity unit = game.getEntity((int) packet.getObject(0));
      if (game.getTurn() != null && game.getTurn().isValidEntity(unit, game)) {
        acted.add(List.of(game.getRoundCount(), game.getPhase().name(), unit.getId()));
      }
    }
    super.handlePacket(connection, packet);
  }

  @Override
  public void send(Packet packet) {
    if (!refereed) {
      super.send(packet);
      return;
    }
    Game game = getGame();
    game.getEntitiesVector().stream().filter(Entity::hasFallen).forEach(u -> fallen.add(u.getId()));
    GamePhase phase = game.getPhase();
    boolean opening =
        packet.getCommand() == PacketCommand.SENDING_TURNS
            && game.getTurnIndex() == -1
            && (phase.isMovement() || phase.isFiring() || phase.isPhysical())
            && !phase.isSimultaneous(game)
            && !game.getTurnVector().isEmpty();
    if (opening) {
      reorder(game);
    }
    super.send(opening ? new Packet(PacketCommand.SENDING_TURNS, game.getTurnVector()) : packet);
  }

  private void reorder(Game game) {
    Ruling ruling = ask(game);
    if (ruling == null) {
      sendServerChat("The referee did not answer, so this phase keeps MegaMek's own order.");
      return;
    }
    ruling.announcements.forEach(this::sendServerChat);
    if (ruling.turns.isEmpty()) {
      return;
    }
    List<GameTurn> turns = new ArrayList<>(game.getTurnVector());
    turns.removeIf(turn -> !(turn instanceof UnloadStrandedTurn));
    Map<List<Integer>, Short> numbers = new HashMap<>();
    for (List<Integer> wanted : ruling.turns) {
      GameTurn turn = turn(wanted.get(0), wanted.subList(1, wanted.size()), numbers);
      turn.setMultiTurn(true); // or MegaMek adds turns after a ProtoMek's or a platoon's
      turns.add(turn);
    }
    game.setTurnVector(turns);
  }

  private GameTurn turn(int player, List<Integer> units, Map<List<Integer>, Short> numbers) {
    if (units.isEmpty()) {
      return new GameTurn(player);
    }
    if (getGame().getEntity(units.get(0)) instanceof Protomech) {
      return new SpecificEntityTurn(player, units.get(0)); // its number is its point's
    }
    // Numbers from the top stay clear of the ProtoMeks'.
    short number = numbers.computeIfAbsent(units, key -> (short) (Short.MAX_VALUE - key.get(0)));
    for (int id : units) {
      if (getGame().getEntity(id).getUnitNumber() != number) {
        getGame().getEntity(id).setUnitNumber(number);
        entityUpdate(id);
      }
    }
    return new UnitNumberTurn(player, number);
  }

  private Ruling ask(Game game) {
    List<Object> units = new ArrayList<>();
    game.getEntitiesVector().forEach(unit -> units.add(describe(unit)));
    if (game.getPhase().isMovement()) {
      fallen.clear();
    }
    boolean secret =
        Options.isOn(game, "double_blind")
            || game.getEntitiesVector().stream().anyMatch(Entity::isHidden);
    asked++;
    questions.add(
        new Gson()
            .toJson(
                Map.of(
                    "question", asked,
                    "round", game.getRoundCount(),
                    "phase", game.getPhase().name(),
                    "secret", secret,
                    "units", units)));
    try {
      Ruling ruling;
      do {
        ruling = rulings.poll(ANSWER_SECONDS, TimeUnit.SECONDS);
      } while (ruling != null && ruling.question != asked);
      return ruling;
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      return null;
    }
  }

  private Force forceOf(Entity unit) {
    return forces.computeIfAbsent(unit.getId(), id -> getGame().getForces().getForce(unit));
  }

  private Map<String, Object> describe(Entity unit) {
    Force force = forceOf(unit);
    Map<String, Object> facts = new HashMap<>();
    facts.put("id", unit.getId());
    facts.put("name", unit.getShortName());
    facts.put("player", unit.getOwnerId());
    facts.put("owner", unit.getOwner().getName());
    facts.put("team", unit.getOwner().getTeam());
    facts.put("bonus", unit.getOwner().getConstantInitBonus());
    facts.put("force", force == null ? "" : force.getName());
    facts.put("force_id", force == null ? -1 : force.getId());
    facts.put("acts", unit.isSelectableThisTurn());
    facts.put("alone", unit instanceof Protomech);
    facts.put("piloting", unit.getCrew().getPiloting());
    facts.put("battle_value", unit.calculateBattleValue());
    facts.put("speed", unit.getRunMP());
    facts.put("points", unit.getTotalArmor() + unit.getTotalInternal());
    facts.put("criticals", criticals(unit));
    facts.put("fell", fallen.contains(unit.getId()));
    return facts;
  }

  private static int criticals(Entity unit) {
    int damaged = 0;
    for (int location = 0; location < unit.locations(); location++) {
      for (int index = 0; index < unit.getNumberOfCriticals(location); index++) {
        CriticalSlot slot = unit.getCritical(location, index);
        damaged += slot != null && slot.isDamaged() ? 1 : 0;
      }
    }
    return damaged;
  }
}
