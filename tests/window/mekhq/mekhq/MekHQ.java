package mekhq;

import com.google.gson.Gson;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import megamek.client.Client;
import megamek.client.bot.princess.BehaviorSettings;
import megamek.client.bot.princess.CardinalEdge;
import megamek.client.bot.princess.Princess;
import megamek.common.Entity;
import megamek.common.MechFileParser;
import megamek.common.MechSummary;
import megamek.common.MechSummaryCache;
import megamek.common.event.GameListenerAdapter;
import megamek.common.event.GamePhaseChangeEvent;
import megamek.server.GameManager;
import megamek.server.Server;

/**
 * Stands in for MekHQ, making the calls by which it seats a scenario's bots: off Swing's thread, on
 * a new server for each scenario, with the units added through each bot's own client.
 */
public final class MekHQ {
  private static final int NORTH = 2;
  private static final int SOUTH = 6;

  private MekHQ() {}

  /** Plays two scenarios, and prints what a campaign would read of each. */
  public static void main(String[] args) throws Exception {
    System.out.println("The library is " + new Gson().owner() + "'s.");
    System.out.println("gRPC is at " + ClassLoader.getSystemResource("io/grpc/Grpc.class"));
    await(MechSummaryCache.getInstance()::isInitialized);
    for (int scenario = 1; scenario <= 2; scenario++) {
      play(scenario);
    }
    System.exit(0);
  }

  private static void play(int scenario) throws Exception {
    GameManager manager = new GameManager();
    Server server = new Server("", 0, manager);
    Client player = new Client("Commander", "localhost", server.getPort());
    player.connect();
    await(() -> player.getLocalPlayer() != null);
    List<String> result = new ArrayList<>();
    manager
        .getGame()
        .addGameListener(
            new GameListenerAdapter() {
              @Override
              public void gamePhaseChange(GamePhaseChangeEvent event) {
                if (event.getNewPhase().isVictory()) {
                  List<Entity> units = new ArrayList<>(manager.getGame().getEntitiesVector());
                  units.addAll(manager.getGame().getOutOfGameEntitiesVector());
                  units.forEach(unit -> result.add(unit.getExternalIdAsString()));
                }
              }
            });
    Princess enemy = seat("OpFor", server.getPort(), 2, NORTH, "Locust LCT-1V");
    Princess ally = seat("Allies", server.getPort(), 1, SOUTH, "Wasp WSP-1A");
    await(() -> manager.getGame().getNoOfEntities() == 2);
    await(
        () -> {
          List.of(player, enemy, ally).forEach(client -> client.sendDone(true));
          return !manager.getGame().getPhase().isLounge();
        });
    await(() -> !result.isEmpty());
    enemy.die();
    ally.die();
    await(() -> manager.getGame().getNoOfPlayers() == 1);
    System.out.println("Scenario " + scenario + " has " + result);
    player.die();
    await(() -> manager.getGame().getNoOfPlayers() == 0);
    server.die();
  }

  private static Princess seat(String name, int port, int team, int edge, String design)
      throws Exception {
    BehaviorSettings behaviour = new BehaviorSettings();
    behaviour.setRetreatEdge(edge == NORTH ? CardinalEdge.NORTH : CardinalEdge.SOUTH);
    // A branch among the arguments puts the unfinished object in a stack frame.
    Princess bot = new Princess(name, name.isEmpty() ? "" : "localhost", port);
    bot.setBehaviorSettings(behaviour);
    bot.connect();
    await(() -> bot.getLocalPlayer() != null && bot.getGame().getPhase().isLounge());
    bot.getLocalPlayer().setTeam(team);
    bot.getLocalPlayer().setStartingPos(edge);
    bot.sendPlayerInfo();
    MechSummary summary = MechSummaryCache.getInstance().getMech(design);
    Entity unit = new MechFileParser(summary.getSourceFile(), summary.getEntryName()).getEntity();
    unit.setOwner(bot.getLocalPlayer());
    unit.setExternalIdAsString("campaign-" + name);
    unit.setForceString(name + " Lance|1");
    bot.sendAddEntity(new ArrayList<>(List.of(unit)));
    return bot;
  }

  private static void await(BooleanSupplier met) throws InterruptedException {
    while (!met.getAsBoolean()) {
      Thread.sleep(200);
    }
  }
}
