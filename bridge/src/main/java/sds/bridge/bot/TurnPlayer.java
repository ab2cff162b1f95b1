package sds.bridge.bot;

import java.util.List;
import java.util.stream.Collectors;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.enums.GamePhase;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import sds.bridge.encode.BattleEncoder;
import sds.bridge.encode.Kinds;
import sds.bridge.encode.TurnEncoder;
import sds.bridge.encode.View;
import sds.bridge.seam.BotSeam;
import sds.wire.v1.ActivateRequest;
import sds.wire.v1.ActivateResponse;
import sds.wire.v1.Activation;
import sds.wire.v1.Actor;
import sds.wire.v1.Battle;
import sds.wire.v1.Hex;
import sds.wire.v1.InstructRequest;
import sds.wire.v1.InstructResponse;
import sds.wire.v1.Instruction;
import sds.wire.v1.Mission;
import sds.wire.v1.Phase;

/** Plays a turn: asks the service, checks its order, and falls back when there is none to play. */
final class TurnPlayer {
  private static final Logger LOG = LogManager.getLogger(TurnPlayer.class);
  private static final int MOST_REJECTIONS = 3;
  private static final String TROUBLE = "trouble";

  final BattleEncoder battles = new BattleEncoder();
  volatile String memory = "";

  private final SdsBot bot;
  private final Game game;
  private final BotOptions options;
  private final ServiceLink service;
  private final Journal journal;
  private final TurnEncoder turns;
  private final Orders orders;
  private final Understudy understudy;

  /** The turn in hand: when it arrived, and what has been asked and answered. */
  private long began;

  private Activation.Builder activation;

  /** The buildings that the service has asked to be offered shots at. */
  private List<Hex> buildings = List.of();

  TurnPlayer(SdsBot bot, BotOptions options, ServiceLink service, Journal journal) {
    this.bot = bot;
    this.options = options;
    this.service = service;
    this.journal = journal;
    game = bot.getGame();
    turns = new TurnEncoder(options.audit);
    orders = new Orders(bot);
    understudy = new Understudy(bot);
  }

  /** The wire's name for a phase in which the service decides, or null. */
  static Phase phaseOf(GamePhase phase) {
    switch (phase) {
      case DEPLOYMENT:
        return Phase.PHASE_DEPLOYMENT;
      case TARGETING:
        return Phase.PHASE_TARGETING;
      case MOVEMENT:
        return Phase.PHASE_MOVEMENT;
      case FIRING:
        return Phase.PHASE_FIRING;
      case PHYSICAL:
        return Phase.PHASE_PHYSICAL;
      default:
        return null;
    }
  }

  void newPhase() {
    turns.reset();
    understudy.newPhase();
  }

  /** Answers the turn with one of these units, whatever goes wrong, and returns it. */
  Entity play(List<Entity> units) {
    Phase phase = phaseOf(game.getPhase());
    begin(phase);
    Entity acted;
    try {
      acted = playByService(phase, units);
      if (journal.forget(TROUBLE)) {
        journal.notice("The service decides again.");
      }
    } catch (Fallback fallback) {
      acted = fallBack(units, fallback);
    } catch (RuntimeException | LinkageError | StackOverflowError fault) {
      LOG.error("The bridge could not play a turn", fault);
      acted =
          fallBack(
              units,
              new Fallback(
                  Fallback.UNSUPPORTED, "The bridge could not play a turn; its log says why."));
    }
    finish();
    return acted;
  }

  void pass(Entity unit) {
    orders.pass(unit);
  }

  /** Shows the service how the round has ended. */
  void review() {
    begin(Phase.PHASE_REVIEW);
    try {
      adopt(ask(request(Phase.PHASE_REVIEW, List.of())));
    } catch (Fallback fallback) {
      activation.setFallback(fallback.reason);
    }
    finish();
  }

  InstructResponse instruct(String sender, String text) {
    Battle battle = battle(bot.view());
    InstructResponse response;
    try {
      response =
          service.instruct(
              InstructRequest.newBuilder()
                  .setText(text)
                  .setBattle(battle)
                  .setSettings(options.settings)
                  .setMemory(memory)
                  .build());
    } catch (Fallback fallback) {
      response = refusal(fallback.getMessage());
    }
    if (response.getAccepted()) {
      memory = response.getMemory();
    }
    journal.enter(
        Instruction.newBuilder()
            .setRound(battle.getRound())
            .setSender(sender)
            .setText(text)
            .setResponse(response)
            .build());
    return response;
  }

  InstructResponse refusal(String reason) {
    return InstructResponse.newBuilder().addReply(reason).setMemory(memory).build();
  }

  private Entity playByService(Phase phase, List<Entity> units) throws Fallback {
    List<Entity> played =
        units.stream().filter(unit -> isPlayed(phase, unit)).collect(Collectors.toList());
    if (phase == Phase.PHASE_MOVEMENT) {
      List<Entity> arriving =
          played.stream().filter(unit -> BotSeam.walksOn(game, unit)).collect(Collectors.toList());
      return arriving.isEmpty() ? move(offer(phase, played, units), false) : walkOn(arriving);
    }
    ActivateRequest request = offer(phase, played, units);
    ActivateResponse response = ask(request);
    Actor offered = offered(request, response);
    Entity unit = game.getEntity(offered.getUnit());
    if (phase == Phase.PHASE_DEPLOYMENT) {
      require(response.hasDeploy());
      Orders.check(offered, response.getDeploy());
      orders.deploy(unit, response.getDeploy());
    } else if (phase == Phase.PHASE_PHYSICAL) {
      require(response.hasStrike());
      orders.strike(unit, offered, response.getStrike());
    } else {
      require(response.hasFire());
      orders.fire(unit, offered, response.getFire());
    }
    adopt(response);
    return unit;
  }

  private Entity move(ActivateRequest first, boolean walkingOn) throws Fallback {
    ActivateRequest request = first;
    while (true) {
      ActivateResponse response = ask(request);
      Entity unit = game.getEntity(offered(request, response).getUnit());
      require(response.hasMove());
      Moves move = new Moves(game, unit, response.getMove(), walkingOn);
      if (move.isLegal()) {
        bot.moveEntity(unit.getId(), move.path());
        adopt(response);
        return unit;
      }
      LOG.info("Illegal move for {}: {}", unit.getShortName(), move.rejection());
      if (request.getRejectedCount() == MOST_REJECTIONS) {
        throw Fallback.illegal("MegaMek does not allow the move");
      }
      request = request.toBuilder().addRejected(move.rejection()).build();
    }
  }

  /** The service sees a deployment and then a move; the server is sent both as one path. */
  private Entity walkOn(List<Entity> arriving) throws Fallback {
    ActivateRequest request = offer(Phase.PHASE_DEPLOYMENT, arriving, arriving);
    ActivateResponse response = ask(request);
    Actor offered = offered(request, response);
    require(response.hasDeploy());
    Orders.check(offered, response.getDeploy());
    Entity unit = game.getEntity(offered.getUnit());
    adopt(response);
    finish();
    activation = Activation.newBuilder();
    Arrivals.place(game, unit, response.getDeploy());
    try {
      ActivateRequest onward = offer(Phase.PHASE_MOVEMENT, List.of(unit), arriving);
      return move(Arrivals.afterEntering(game, unit, onward), true);
    } finally {
      Arrivals.lift(unit);
    }
  }

  /** The service gives no order to unload, so a unit with passengers moves as Princess says. */
  private static boolean isPlayed(Phase phase, Entity unit) {
    return Kinds.isPlayed(unit)
        && (phase != Phase.PHASE_MOVEMENT || unit.getLoadedUnits().isEmpty());
  }

  private ActivateRequest offer(Phase phase, List<Entity> played, List<Entity> units)
      throws Fallback {
    ActivateRequest request = request(phase, played);
    if (request.getActorsCount() > 0) {
      return request;
    }
    Entity unit = played.isEmpty() ? units.get(0) : played.get(0);
    String why;
    if (!played.isEmpty()) {
      why = unit.getShortName() + " has no legal hex to deploy on, and leaves the game.";
    } else if (Kinds.isPlayed(unit)) {
      why = "SDS leaves to Princess the moves of units that carry others.";
    } else {
      why =
          "SDS plays Meks and ground vehicles on the board, and leaves its other units to"
              + " Princess.";
    }
    throw new Fallback(Fallback.UNSUPPORTED, why);
  }

  private ActivateRequest request(Phase phase, List<Entity> units) {
    View view = bot.view();
    Battle battle = battle(view);
    ActivateRequest.Builder request =
        ActivateRequest.newBuilder()
            .setPhase(phase)
            .setBattle(battle)
            .addAllActors(turns.actors(view, withBuildings(battle), phase, units))
            .setSettings(options.settings)
            .setMemory(memory);
    if (phase != Phase.PHASE_REVIEW) {
      request.addAllDeclared(turns.declared(view));
    }
    return activation.setRequest(request).getRequest();
  }

  private Battle withBuildings(Battle battle) {
    Mission mission = battle.getMission().toBuilder().addAllBuildingTargets(buildings).build();
    return buildings.isEmpty() ? battle : battle.toBuilder().setMission(mission).build();
  }

  private Battle battle(View view) {
    return battles.encode(view, bot.getMission(), bot::isHonourable);
  }

  private ActivateResponse ask(ActivateRequest request) throws Fallback {
    activation.setRequest(request).clearResponse();
    ActivateResponse response = service.activate(request, began);
    activation.setResponse(response);
    return response;
  }

  private void adopt(ActivateResponse response) {
    memory = response.getMemory();
    buildings = response.getBuildingTargetsList();
  }

  private static Actor offered(ActivateRequest request, ActivateResponse response) throws Fallback {
    return request.getActorsList().stream()
        .filter(actor -> actor.getUnit() == response.getUnit())
        .findFirst()
        .orElseThrow(() -> Fallback.illegal("that unit may not act now"));
  }

  private static void require(boolean suitsPhase) throws Fallback {
    if (!suitsPhase) {
      throw Fallback.illegal("it is not an order for this phase");
    }
  }

  private Entity fallBack(List<Entity> units, Fallback fallback) {
    activation.setFallback(fallback.reason);
    // A tenth of the deadline is kept for passing.
    Entity acted =
        options.fallbacks
            ? understudy.play(units, began + options.deadline.toNanos() * 9 / 10)
            : null;
    if (acted == null) {
      acted = units.get(0);
      orders.pass(acted);
    }
    String why = fallback.getMessage();
    if (fallback.reason.equals(Fallback.UNSUPPORTED)) {
      journal.noticeOnce(why, why);
    } else {
      LOG.info("Round {}, {}: {}", game.getRoundCount(), game.getPhase(), why);
      journal.noticeOnce(
          TROUBLE, why + (options.fallbacks ? " Princess stands in." : " SDS passes."));
    }
    return acted;
  }

  private void begin(Phase phase) {
    began = System.nanoTime();
    activation = Activation.newBuilder().setRequest(ActivateRequest.newBuilder().setPhase(phase));
  }

  private void finish() {
    journal.enter(activation.setSeconds((System.nanoTime() - began) / 1e9f).build());
  }
}
