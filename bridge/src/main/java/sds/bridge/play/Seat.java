package sds.bridge.play;

import com.google.gson.Gson;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import megamek.common.event.GamePlayerChatEvent;
import megamek.common.net.enums.PacketCommand;
import megamek.common.net.packets.Packet;
import sds.bridge.bot.BotListener;
import sds.bridge.bot.BotOptions;
import sds.bridge.bot.SdsBot;
import sds.bridge.encode.Roster;
import sds.bridge.encode.View;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;
import sds.bridge.objectives.Markers;
import sds.bridge.objectives.VictoryOptions;
import sds.wire.v1.ActivateResponse;
import sds.wire.v1.Activation;
import sds.wire.v1.Battle;
import sds.wire.v1.ForceStatus;
import sds.wire.v1.Settings;

/**
 * The bot in a player's game. It reports what happens as events, and Python attends to the lobby
 * and the chat. After the events "began" and "arriving" it plays no turn until each is released.
 */
@PartOf(Feature.CORE)
public class Seat extends SdsBot {
  static final String TEAM_CHAT = "/t ";

  /** Whether the chat that this thread is sending is meant for more than the team. */
  private static final ThreadLocal<Boolean> DELIBERATE = ThreadLocal.withInitial(() -> false);

  private final BotOptions options;
  private final BlockingQueue<Map<String, String>> events = new LinkedBlockingQueue<>();
  private final Handover handover = new Handover();
  private final Bookmark bookmark = new Bookmark();
  private final LobbyWatch lobby = new LobbyWatch();

  /** The events that have stopped play and have not been released. */
  private final Set<String> holds = new HashSet<>();

  /** The server asks twice a second, and each answer has both ends hash MegaMek's whole jar. */
  private final AtomicBoolean versionAsked = new AtomicBoolean();

  private volatile boolean dismissed;
  private volatile boolean abandoned;

  public Seat(String name, String host, int port, BotOptions options) {
    super(name, host, port, options);
    this.options = options;
    addListener(new Reporter());
    objectives().watch(VictoryOptions::of);
    objectives().watch(Markers::of);
  }

  /** The events since the last call, as a JSON list. It waits a while for the first. */
  public String events(double seconds) throws InterruptedException {
    List<Map<String, String>> found = new ArrayList<>();
    Map<String, String> first = events.poll(Math.round(seconds * 1000), TimeUnit.MILLISECONDS);
    if (first != null) {
      found.add(first);
      events.drainTo(found);
    }
    return new Gson().toJson(found);
  }

  /** The game as this seat finds it, as JSON; "null" until the server has seated it. */
  public String state() {
    return submit(
            () -> {
              Map<String, Object> facts = SeatState.of(game, getLocalPlayer());
              if (facts != null) {
                facts = new HashMap<>(facts);
                facts.putAll(lobby.facts(game));
              }
              return new Gson().toJson(facts);
            })
        .join();
  }

  /** The lobby's units as they would enter play, with their forces and designs, as a battle. */
  public byte[] muster() {
    return submit(
            () -> {
              Roster roster = new Roster();
              roster.observe(new View(game, getLocalPlayer()));
              return Battle.newBuilder().addAllUnits(roster.entries()).build().toByteArray();
            })
        .join();
  }

  /** The mission under one of Princess's presets, or null. */
  public byte[] preset(String name) {
    return submit(() -> Feature.SLIDERS.or(null, () -> Missions.ofPreset(name, game))).join();
  }

  public BotOptions options() {
    return options;
  }

  /** Sets what the service is told of how to play. */
  public void configure(byte[] settings) throws InvalidProtocolBufferException {
    options.settings(Settings.parseFrom(settings));
  }

  /** Whether the server ended the connection on purpose: it has closed, or has kicked the bot. */
  public boolean isDismissed() {
    return dismissed;
  }

  /** Says a line to every player. */
  public void announce(String line) {
    Feature.CHAT.run(() -> deliberately(() -> sendChat(spoken(line))));
  }

  /** Says a line to the seat's own team. */
  public void tellTeam(String line) {
    command(TEAM_CHAT + spoken(line));
  }

  /** Has the server pass a line on to one player. */
  public void whisper(int player, String line) {
    Feature.WHISPERS.run(() -> deliberately(() -> sendServerChat(player, spoken(line))));
  }

  /** Sends a command to the server, such as "/defeat". */
  public void command(String line) {
    Feature.CHAT.run(() -> sendChat(line));
  }

  /** Sets the team unless it is negative, and the edge unless it is empty; false if it cannot. */
  public boolean place(int team, String edge) {
    return submit(
            () ->
                Feature.SEAT_CHOICE.run(
                    () -> {
                      if (team >= 0) {
                        getLocalPlayer().setTeam(team);
                      }
                      if (!edge.isEmpty()) {
                        getLocalPlayer().setStartingPos(StartingEdges.number(edge));
                      }
                      sendPlayerInfo();
                    }))
        .join();
  }

  /** Takes up a memory, and a roster with its objectives, as they were reported. */
  public void recall(String memory, String roster) throws InvalidProtocolBufferException {
    setServiceMemory(memory);
    Battle known = Battle.parseFrom(Base64.getDecoder().decode(roster));
    setRoster(known.getUnitsList());
    objectives().keep(known.getObjectivesList());
  }

  /** Lets play go on, unless another event still holds it. */
  public void release(String event) {
    submit(
        () -> {
          if (holds.remove(event) && holds.isEmpty()) {
            resume();
          }
          return null;
        });
  }

  /** Leaves the seat to Princess for good, because nobody attends to it any longer. */
  public void abandon() {
    abandoned = true;
    events.clear();
    leaveToPrincess(true);
    resume();
  }

  @Override
  @PartOf(Feature.CHAT)
  protected void processChat(GamePlayerChatEvent event) {
    tell("chat", event.getMessage());
    if (isLeftToPrincess()) {
      super.processChat(event);
    }
  }

  /** Keeps within the team whatever Princess says, because she names units and hexes. */
  @Override
  protected void send(Packet packet) {
    boolean open =
        packet.getCommand().name().equals("CHAT")
            && !DELIBERATE.get()
            && !String.valueOf(packet.getObject(0)).startsWith("/");
    if (open) {
      tellTeam(String.valueOf(packet.getObject(0)));
    } else {
      super.send(packet);
    }
  }

  @Override
  protected void handlePacket(Packet packet) {
    String command = packet == null ? "" : packet.getCommand().name();
    dismissed |= command.equals("CLOSE_CONNECTION");
    if (command.equals("ILLEGAL_CLIENT_VERSION")) {
      tell("version", String.valueOf(packet.getObject(0))); // the client would open a dialog
    } else if (!command.equals("SERVER_VERSION_CHECK") || !versionAsked.getAndSet(true)) {
      super.handlePacket(packet);
    }
  }

  @Override
  protected void onPacket(Packet packet) {
    PacketCommand command = packet.getCommand();
    lobby.observe(packet, game);
    // These two come only to a client that joins a game under way, or when a save is loaded.
    if (command.name().equals("SENDING_REPORTS_ALL")) {
      hold("arriving");
    } else if (command.name().equals("PRINCESS_SETTINGS")) {
      tell("arrived", Feature.SAVED_ORDERS.or("", () -> bookmark.found(this)));
    } else if (command.name().equals("SERVER_CORRECT_NAME")) {
      tell("named", String.valueOf(packet.getObject(0)));
    } else if (command.name().equals("PHASE_CHANGE") || game.getPhase().isLounge()) {
      tell("changed", command.name());
    }
    if (command.name().equals("PHASE_CHANGE") && game.getPhase().isLounge()) {
      Feature.SAVED_ORDERS.run(() -> bookmark.clear(this));
      tell("lobby", "");
    }
    if (game.getPhase().isLounge() && getLocalPlayer() != null) {
      Feature.HANDOVER.run(() -> handover.observe(this));
    }
  }

  private void hold(String event) {
    if (!abandoned) {
      holds.add(event);
      pause();
      tell(event, "");
    }
  }

  private void tell(String kind, String text) {
    tell(Map.of("kind", kind, "text", text));
  }

  private void tell(Map<String, String> event) {
    if (!abandoned) {
      events.add(event);
    }
  }

  private static void deliberately(Runnable speech) {
    DELIBERATE.set(true);
    try {
      speech.run();
    } finally {
      DELIBERATE.remove();
    }
  }

  /** One line, which never begins as a command to the server or to another bot does. */
  private static String spoken(String line) {
    return "- " + line.replaceAll("[\\p{Cntrl}\\p{Zl}\\p{Zp}]", " ");
  }

  private static String text(Message message) {
    return Base64.getEncoder().encodeToString(message.toByteArray());
  }

  /** Turns what the bot does into events. */
  private final class Reporter implements BotListener {
    @Override
    public void began() {
      hold("began");
    }

    @Override
    public void activated(Activation activation) {
      tell("turn", text(activation));
    }

    @Override
    public void forcesChanged(List<ForceStatus> forces) {
      tell("forces", text(ActivateResponse.newBuilder().addAllForces(forces).build()));
    }

    @Override
    public void notice(String text) {
      tell("private", text);
    }

    @Override
    public void intention(String text) {
      tell("private", text);
    }

    @Override
    public void unrecorded(String cause) {
      tell("unrecorded", String.valueOf(cause));
    }

    @Override
    public void remembered() {
      String memory = getServiceMemory();
      String roster =
          text(
              Battle.newBuilder()
                  .addAllUnits(getRoster())
                  .addAllObjectives(objectives().kept())
                  .build());
      String mark =
          holds.contains("arriving") || game.getPhase().isLounge()
              ? ""
              : Feature.SAVED_ORDERS.or("", () -> bookmark.place(Seat.this, memory + roster));
      tell(Map.of("kind", "memory", "text", memory, "roster", roster, "bookmark", mark));
    }

    @Override
    public void ended(String result) {
      tell("ended", result);
    }

    @Override
    public void left() {
      tell("left", "");
    }
  }
}
