package sds.bridge.play;

import com.google.gson.Gson;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import megamek.client.bot.princess.BehaviorSettings;
import megamek.common.Entity;
import megamek.common.event.GamePlayerChatEvent;
import megamek.common.net.enums.PacketCommand;
import megamek.common.net.packets.Packet;
import sds.bridge.bot.BotListener;
import sds.bridge.bot.BotOptions;
import sds.bridge.bot.SdsBot;
import sds.bridge.runtime.Units;
import sds.bridge.server.Lobby;
import sds.wire.v1.ActivateResponse;
import sds.wire.v1.Activation;
import sds.wire.v1.Battle;
import sds.wire.v1.ForceStatus;
import sds.wire.v1.Mission;

/**
 * The bot in a player's game. It reports what happens as events, and {@code sds play} decides what
 * to do in the lobby and in chat. Arriving in a game under way, it plays no turn until resumed.
 */
public final class Seat extends SdsBot {
  private final BlockingQueue<Map<String, String>> events = new LinkedBlockingQueue<>();
  private volatile boolean dismissed;

  public Seat(String name, String host, int port, BotOptions options) {
    super(name, host, port, options);
    addListener(
        new BotListener() {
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
            tell("notice", text);
          }

          @Override
          public void remembered() {
            events.add(
                Map.of(
                    "kind", "memory",
                    "text", getServiceMemory(),
                    "moment", new Gson().toJson(SeatState.moment(game)),
                    "roster", text(Battle.newBuilder().addAllUnits(getRoster()).build())));
          }

          @Override
          public void ended(String result) {
            tell("ended", result);
          }
        });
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
    return submit(() -> new Gson().toJson(SeatState.of(game, getLocalPlayer()))).join();
  }

  /** Whether the server ended the connection on purpose: it has closed, or has kicked the bot. */
  public boolean isDismissed() {
    return dismissed;
  }

  /** Says a line in chat. It never begins as a command to the server or to another bot does. */
  public void say(String line) {
    sendChat("- " + line.replaceAll("[\\p{Cntrl}\\p{Zl}\\p{Zp}]", " "));
  }

  /** Sets the team unless it is negative, and the edge unless it is empty. */
  public void place(int team, String edge) {
    submit(
            () -> {
              if (team >= 0) {
                getLocalPlayer().setTeam(team);
              }
              if (!edge.isEmpty()) {
                getLocalPlayer().setStartingPos(Lobby.edgeNumber(edge));
              }
              sendPlayerInfo();
              return null;
            })
        .join();
  }

  /** Adds units in the lobby, as one force. */
  public void addForce(String name, List<Entity> given) {
    List<Entity> units = new ArrayList<>(given);
    submit(
            () -> {
              Units.assign(units, getLocalPlayer(), name);
              sendAddEntity(units);
              return null;
            })
        .join();
  }

  /** The mission in the settings that a Princess has left for this seat, or null. */
  public byte[] inheritedMission() {
    return submit(
            () -> {
              Map<String, BehaviorSettings> stored = game.getBotSettings();
              BehaviorSettings hers = stored == null ? null : stored.get(getName());
              if (hers == null) {
                return null;
              }
              setBehaviorSettings(hers);
              return Missions.of(hers, game).toByteArray();
            })
        .join();
  }

  /** Sets the mission, for the service and for the turns that Princess takes. */
  public void undertake(byte[] encoded) throws InvalidProtocolBufferException {
    Mission mission = Mission.parseFrom(encoded);
    setMission(mission);
    submit(
        () -> {
          setBehaviorSettings(Missions.apply(mission, getBehaviorSettings().getCopy()));
          return null;
        });
  }

  /** Takes up a memory and a roster as they were reported. */
  public void recall(String memory, String roster) throws InvalidProtocolBufferException {
    setServiceMemory(memory);
    setRoster(Battle.parseFrom(Base64.getDecoder().decode(roster)).getUnitsList());
  }

  /** The seat's stored settings are hers, and stay as she left them. */
  @Override
  public void sendPrincessSettings() {}

  @Override
  protected void processChat(GamePlayerChatEvent event) {
    tell("chat", event.getMessage());
  }

  @Override
  protected void handlePacket(Packet packet) {
    PacketCommand command = packet == null ? null : packet.getCommand();
    dismissed |= command == PacketCommand.CLOSE_CONNECTION;
    if (command == PacketCommand.ILLEGAL_CLIENT_VERSION) {
      tell("version", String.valueOf(packet.getObject(0))); // the client would open a dialog
    } else {
      super.handlePacket(packet);
    }
  }

  @Override
  protected void onPacket(Packet packet) {
    // These two come only to a client that joins a game under way, or when a save is loaded.
    if (packet.getCommand() == PacketCommand.SENDING_REPORTS_ALL) {
      pause();
      tell("arriving", "");
    } else if (packet.getCommand() == PacketCommand.PRINCESS_SETTINGS) {
      tell("arrived", "");
    } else if (packet.getCommand() == PacketCommand.PHASE_CHANGE || game.getPhase().isLounge()) {
      tell("changed", "");
    }
  }

  private void tell(String kind, String text) {
    events.add(Map.of("kind", kind, "text", text));
  }

  private static String text(Message message) {
    return Base64.getEncoder().encodeToString(message.toByteArray());
  }
}
