package sds.bridge.bot;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.enums.GamePhase;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import sds.bridge.encode.BattleEncoder;
import sds.bridge.encode.Capabilities;
import sds.bridge.encode.TurnEncoder;
import sds.bridge.encode.View;
import sds.bridge.feature.Feature;
import sds.bridge.objectives.Objectives;
import sds.bridge.seam.BotSeam;
import sds.wire.v1.ActivateRequest;
import sds.wire.v1.ActivateResponse;
import sds.wire.v1.Activation;
import sds.wire.v1.Actor;
import sds.wire.v1.Battle;
import sds.wire.v1.DeployOrder;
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
  private static final String FAULT = "The bridge could not play a turn; its log says why.";

  final BattleEncoder battles = new BattleEncoder();
  final Objectives objectives = new Objectives();
  volatile String memory = "";
  private final Capabilities capabilities = battles.capabilities();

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

  /** The buildings and hexes that the service has asked to be offered shots at. */
  private Mission targets = Mission.getDefaultInstance();

  TurnPlayer(SdsBot bot, BotOptions options, ServiceLink service, Journal journal) {
    this.bot = bot;
    this.options = options;
    this.service = service;
    this.journal = journal;
    game = bot.getGame();
    turns = new TurnEncoder(capabilities, options.audit);
    orders = new Orders(bot, turns);
    understudy = new Understudy(bot);
  }

  /** The wire's name for a phase in which the service decides, or null. */
  static Phase phaseOf(GamePhase phase) {
    if (phase.isOffboard()) {
      return Phase.PHASE_TARGETING;
    }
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
    if (game.getPhase().isOffboard() && !capabilities.isWide()) {
      pass(units.get(0));
      return units.get(0);
    }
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
      acted = fallBack(units, new Fallback(Fallback.UNSUPPORTED, FAULT));
    }
    finish();
    return acted;
  }

  /** Answers the turn by doing as little as the rules allow, or else as Princess does. */
  void pass(Entity unit) {
    if (!orders.pass(unit)) {
      understudy.play(List.of(unit), System.nanoTime() + options.deadline.toNanos());
    }
  }

  /** Shows the service how the round has ended, and sets the switches for the next. */
  void review() {
    begin(Phase.PHASE_REVIEW);
    try {
      adopt(ask(request(Phase.PHASE_REVIEW, (view, battle) -> List.of())));
    } catch (Fallback fallback) {
      activation.setFallback(fallback.reason);
    }
    finish();
    if (!game.getPhase().isVictory()) {
      Upkeep.setSwitches(bot, bot.view(), capabilities);
      List<Integer> lurking = activation.getResponse().getLurkingList();
      Feature.AMBUSHES.run(
          () -> Upkeep.reveal(bot, bot.view(), capabilities, lurking, GamePhase.MOVEMENT));
    }
  }

  /** Between moving and firing, brings out the hidden units that the service wants to shoot. */
  void springAmbushes() {
    began = System.nanoTime();
    try {
      List<Integer> lurking = consult().getLurkingList();
      Upkeep.reveal(bot, bot.view(), capabilities, lurking, GamePhase.FIRING);
    } catch (Fallback fallback) {
      LOG.info("Hidden units wait for the round's end: {}", fallback.getMessage());
    }
  }

  InstructResponse instruct(String sender, String text) {
    Battle battle = battle(bot.view());
    InstructResponse response;
    try {
      response =
          service.instruct(
              InstructRequest.newBuilder()
                  .setSender(sender)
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
      offerShotsAt(response.getBuildingTargetsList(), response.getShellTargetsList());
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
    if (!capabilities.isKnown() && !units.stream().allMatch(capabilities::moves)) {
      consult();
    }
    List<Entity> played =
        units.stream()
            .filter(
                unit ->
                    phase == Phase.PHASE_MOVEMENT
                        ? capabilities.moves(unit)
                        : capabilities.plays(unit))
            .collect(Collectors.toList());
    if (played.isEmpty()) {
      throw unplayed(units.get(0));
    }
    List<Entity> arriving =
        played.stream().filter(unit -> Arrivals.isDue(game, unit)).collect(Collectors.toList());
    if (!arriving.isEmpty()) {
      return playedWith(Feature.DEPLOYMENT, Feature.DEPLOYMENT.or(null, () -> deploy(arriving)));
    } else if (phase == Phase.PHASE_MOVEMENT) {
      return move(moveRequest(played), false);
    } else if (phase == Phase.PHASE_PHYSICAL) {
      return playedWith(Feature.PHYSICAL, Feature.PHYSICAL.or(null, () -> strike(played)));
    }
    return playedWith(Feature.FIRING, Feature.FIRING.or(null, () -> fire(phase, played)));
  }

  /** This review ends no round, so the memory that it returns is not kept. */
  private ActivateResponse consult() throws Fallback {
    ActivateRequest.Builder question =
        ActivateRequest.newBuilder()
            .setPhase(Phase.PHASE_REVIEW)
            .setBattle(battle(bot.view()))
            .setSettings(options.settings)
            .setMemory(memory);
    ActivateResponse response = service.activate(question.build(), began);
    capabilities.adopt(response.getPlaysList());
    return response;
  }

  /** The unit that acted. Null means that the feature was lost or failed, and Princess plays. */
  private static Entity playedWith(Feature feature, Entity acted) throws Fallback {
    if (acted == null) {
      throw new Fallback(Fallback.UNSUPPORTED, feature.isLost() ? feature.loss() : FAULT);
    }
    return acted;
  }

  private Entity deploy(List<Entity> units) throws Fallback {
    ActivateRequest request =
        request(Phase.PHASE_DEPLOYMENT, (view, battle) -> turns.deployers(game, units));
    if (request.getActorsCount() == 0) {
      throw new Fallback(
          Fallback.UNSUPPORTED,
          units.get(0).getShortName() + " has no legal hex to deploy on, and leaves the game.");
    }
    ActivateResponse response = ask(request);
    Actor offered = offered(request, response);
    require(response.hasDeploy());
    Orders.check(offered, response.getDeploy());
    Entity unit = game.getEntity(offered.getUnit());
    if (BotSeam.walksOn(game, unit)) {
      adopt(response);
      return walkOn(unit, response.getDeploy());
    }
    orders.deploy(unit, response.getDeploy());
    adopt(response);
    return unit;
  }

  private Entity fire(Phase phase, List<Entity> units) throws Fallback {
    ActivateRequest request =
        request(phase, (view, battle) -> turns.shooters(view, withTargets(battle), units));
    ActivateResponse response = ask(request);
    Actor offered = offered(request, response);
    require(response.hasFire());
    Entity unit = game.getEntity(offered.getUnit());
    Volley volley = new Volley(bot.view(), unit, response.getFire());
    volley.check(offered, capabilities.isWide());
    activation.setDropped(volley.send(bot));
    adopt(response);
    return unit;
  }

  private Entity strike(List<Entity> units) throws Fallback {
    ActivateRequest request =
        request(Phase.PHASE_PHYSICAL, (view, battle) -> turns.strikers(view, units));
    ActivateResponse response = ask(request);
    Actor offered = offered(request, response);
    require(response.hasStrike());
    Entity unit = game.getEntity(offered.getUnit());
    orders.strike(unit, offered, response.getStrike());
    adopt(response);
    return unit;
  }

  private ActivateRequest moveRequest(List<Entity> units) {
    return request(Phase.PHASE_MOVEMENT, (view, battle) -> turns.movers(units));
  }

  private Entity move(ActivateRequest request, boolean walkingOn) throws Fallback {
    return playedWith(
        Feature.MOVEMENT, Feature.MOVEMENT.or(null, () -> moveOrAskAgain(request, walkingOn)));
  }

  private Entity moveOrAskAgain(ActivateRequest first, boolean walkingOn) throws Fallback {
    ActivateRequest request = first;
    while (true) {
      ActivateResponse response = ask(request);
      Entity unit = game.getEntity(offered(request, response).getUnit());
      require(response.hasMove());
      Moves move = new Moves(game, unit, response.getMove(), walkingOn);
      if (move.isLegal()) {
        List<String> dumped = response.getMove().getDumpList();
        if (!dumped.isEmpty()) {
          Feature.DUMPING.run(() -> Upkeep.dump(bot, unit, dumped));
        }
        bot.moveEntity(unit.getId(), move.path());
        adopt(response);
        return unit;
      }
      LOG.info("Illegal move for {}: {}", unit.getShortName(), move.rejection());
      request = request.toBuilder().addRejected(move.rejection()).build();
      if (request.getRejectedCount() > MOST_REJECTIONS) {
        activation.setRequest(request);
        throw Fallback.illegal("MegaMek does not allow the move");
      }
    }
  }

  /** The service sees a deployment and then a move; the server is sent both as one path. */
  private Entity walkOn(Entity unit, DeployOrder entry) throws Fallback {
    finish();
    activation = Activation.newBuilder();
    turns.triedBy(unit).add(entry.getHex());
    Arrivals.place(game, unit, entry);
    try {
      return move(Arrivals.afterEntering(game, unit, moveRequest(List.of(unit))), true);
    } finally {
      Arrivals.lift(unit);
    }
  }

  private Fallback unplayed(Entity unit) {
    String why =
        capabilities.plays(unit)
            ? " carries others, so Princess moves it."
            : " is of a kind that SDS does not play, so Princess plays it.";
    return new Fallback(
        Fallback.UNSUPPORTED,
        unit.getShortName() + capabilities.referrals.ofMove(unit).orElse(why));
  }

  private ActivateRequest request(Phase phase, BiFunction<View, Battle, List<Actor>> actors) {
    View view = bot.view();
    Battle battle = battle(view);
    ActivateRequest.Builder request =
        ActivateRequest.newBuilder()
            .setPhase(phase)
            .setBattle(battle)
            .addAllActors(actors.apply(view, battle))
            .setSettings(options.settings)
            .setMemory(memory);
    if (phase != Phase.PHASE_REVIEW) {
      Feature.DECLARATIONS.run(() -> request.addAllDeclared(turns.declared(view)));
    }
    return activation.setRequest(request).getRequest();
  }

  private Battle withTargets(Battle battle) {
    return battle.toBuilder().mergeMission(targets).build();
  }

  private void offerShotsAt(List<Hex> buildings, List<Hex> shelled) {
    targets =
        Mission.newBuilder().addAllBuildingTargets(buildings).addAllShellTargets(shelled).build();
  }

  private Battle battle(View view) {
    return objectives.addTo(battles.encode(view, bot.getMission(), bot::isHonourable), view);
  }

  private ActivateResponse ask(ActivateRequest request) throws Fallback {
    activation.setRequest(request).clearResponse();
    ActivateResponse response = service.activate(request, began);
    activation.setResponse(response);
    return response;
  }

  private void adopt(ActivateResponse response) {
    memory = response.getMemory();
    offerShotsAt(response.getBuildingTargetsList(), response.getShellTargetsList());
    capabilities.adopt(response.getPlaysList());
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
      pass(acted);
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
    for (Feature feature : Feature.values()) {
      if (feature.isMissed()) {
        journal.noticeOnce(feature.loss(), feature.loss());
      }
    }
  }
}
