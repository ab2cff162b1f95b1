package sds.bridge.server;

import com.google.gson.Gson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import megamek.client.Client;
import megamek.client.bot.princess.BehaviorSettings;
import megamek.client.bot.princess.BehaviorSettingsFactory;
import megamek.client.bot.princess.CardinalEdge;
import megamek.client.bot.princess.Princess;
import megamek.client.bot.princess.PrincessException;
import megamek.common.event.GameListenerAdapter;
import megamek.common.event.GamePhaseChangeEvent;
import megamek.common.event.GamePlayerChatEvent;

/** The clients that share the server's JVM, by their players' names. */
public final class Seats {
  private static final int JOIN_SECONDS = 120;

  private final String address;
  private final int port;
  private final Map<String, Client> clients = new ConcurrentHashMap<>();
  private final Map<String, List<String>> heard = new ConcurrentHashMap<>();

  Seats(String address, int port) {
    this.address = address;
    this.port = port;
  }

  /** The address at which clients in this JVM reach the server. */
  public String address() {
    return address;
  }

  /** A copy of one of Princess's presets, whose name may be in any case. */
  public static BehaviorSettings preset(String name) throws PrincessException {
    BehaviorSettingsFactory presets = BehaviorSettingsFactory.getInstance();
    for (String known : presets.getBehaviorNames()) {
      if (known.equalsIgnoreCase(name)) {
        return presets.getBehavior(known).getCopy();
      }
    }
    throw new IllegalArgumentException(
        String.format(
            "Princess has no preset '%s'. Choose from: %s.",
            name, String.join(", ", presets.getBehaviorNames())));
  }

  /** A preset with a mission. The edges are names of {@link CardinalEdge}. */
  public static BehaviorSettings behaviour(
      String preset, boolean forcedWithdrawal, String homeEdge, String destinationEdge)
      throws PrincessException {
    BehaviorSettings behaviour = preset(preset);
    behaviour.setForcedWithdrawal(forcedWithdrawal);
    if (!homeEdge.isEmpty()) {
      behaviour.setRetreatEdge(CardinalEdge.valueOf(homeEdge));
    }
    if (!destinationEdge.isEmpty()) {
      behaviour.setDestinationEdge(CardinalEdge.valueOf(destinationEdge));
      behaviour.setAutoFlee(true);
    }
    return behaviour;
  }

  public Client addPrincess(String name, BehaviorSettings behaviour) throws InterruptedException {
    return add(Princess.createPrincess(name, address, port, behaviour));
  }

  public Client addStander(String name) throws InterruptedException, PrincessException {
    return add(new Stander(name, address, port));
  }

  public Client addDummy(String name) throws InterruptedException, PrincessException {
    return add(new Dummy(name, address, port));
  }

  /** Seats a client that plays nothing, as a host who only watches. */
  public Client addHost(String name) throws InterruptedException {
    return add(new Client(name, address, port));
  }

  /**
   * Connects a client made for this server, and waits until the server has finished seating it. A
   * game that starts any sooner skips its deployment, because joining ends a phase without turns.
   */
  public Client add(Client client) throws InterruptedException {
    CountDownLatch joined = new CountDownLatch(1);
    CountDownLatch answered = new CountDownLatch(1);
    List<String> lines = new CopyOnWriteArrayList<>();
    client
        .getGame()
        .addGameListener(
            new GameListenerAdapter() {
              @Override
              public void gamePhaseChange(GamePhaseChangeEvent event) {
                joined.countDown();
              }

              @Override
              public void gamePlayerChat(GamePlayerChatEvent event) {
                lines.add(event.getMessage());
                if (joined.getCount() == 0) {
                  answered.countDown();
                }
              }
            });
    boolean seated = client.connect() && joined.await(JOIN_SECONDS, TimeUnit.SECONDS);
    if (seated) {
      client.sendChat("/who"); // the thread that is seating the client answers this afterwards
    }
    if (!seated || !answered.await(JOIN_SECONDS, TimeUnit.SECONDS)) {
      client.die();
      throw new IllegalStateException(client.getName() + " could not join the server.");
    }
    clients.put(client.getName(), client);
    heard.put(client.getName(), lines);
    return client;
  }

  public Client client(String name) {
    Client client = clients.get(name);
    if (client == null) {
      throw new IllegalArgumentException("No client named '" + name + "' was seated from here.");
    }
    return client;
  }

  /** Every chat line that a seat has received, as a JSON list. */
  public String chat(String name) {
    return new Gson().toJson(heard.get(client(name).getName()));
  }

  List<String> names() {
    return new ArrayList<>(clients.keySet());
  }

  void close() {
    clients.values().forEach(Client::die);
  }
}
