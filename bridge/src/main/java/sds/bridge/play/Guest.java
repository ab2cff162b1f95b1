package sds.bridge.play;

import com.google.protobuf.InvalidProtocolBufferException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import megamek.client.bot.princess.BehaviorSettings;
import megamek.common.Entity;
import megamek.common.net.packets.Packet;
import sds.bridge.bot.BotOptions;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;
import sds.bridge.runtime.UnitLists;
import sds.bridge.runtime.Units;
import sds.wire.v1.Mission;

/** The seat of {@code sds play}, which joins from outside and so must set itself up. */
@PartOf(Feature.CORE)
public final class Guest extends Seat {
  /** The external ids of the units of the list that was last added, in its order. */
  private final List<String> listed = new ArrayList<>();

  public Guest(String name, String host, int port, BotOptions options) {
    super(name, host, port, options);
  }

  /** Adds units in the lobby, as one force. */
  @PartOf(Feature.OWN_FORCE)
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

  /**
   * Adds the units of a .mul file, all at once so that passengers find their carriers.
   *
   * @param force a name for the units to share, or empty to leave their forces as they are
   * @return how many there are
   */
  @PartOf(Feature.UNIT_LISTS)
  public int addList(String xml, int expected, String force) throws Exception {
    List<Entity> units = UnitLists.read(xml, expected, game.getOptions());
    return submit(
            () -> {
              units.forEach(unit -> unit.setOwner(getLocalPlayer()));
              listed.clear();
              units.forEach(unit -> listed.add(unit.getExternalIdAsString()));
              if (!force.isEmpty()) {
                Units.assign(units, getLocalPlayer(), force);
              }
              sendAddEntity(units);
              return units.size();
            })
        .join();
  }

  /** Gives the list's pilots those of their abilities that the game's options now allow. */
  public void rereadAbilities(String xml) {
    submit(() -> Feature.LATE_ABILITIES.run(() -> updateAbilities(xml))).join();
  }

  /** The mission in the settings that a Princess has left for this seat, or null. */
  public byte[] inheritedMission() {
    return submit(() -> Feature.MISSIONS.or(null, () -> inherit())).join();
  }

  /** Sets the mission, for the service and for the turns that Princess takes. */
  public void undertake(byte[] encoded) throws InvalidProtocolBufferException {
    Mission mission = Mission.parseFrom(encoded);
    setMission(mission);
    submit(
        () ->
            Feature.MISSIONS.run(
                () ->
                    setBehaviorSettings(Missions.apply(mission, getBehaviorSettings().getCopy()))));
  }

  /** The seat's stored settings are hers, and stay as she left them. */
  @Override
  @PartOf(Feature.MISSIONS)
  public void sendPrincessSettings() {}

  /** The newest versions let a player change the seat's settings while it plays. */
  @Override
  protected void onPacket(Packet packet) {
    if (packet.getCommand().name().equals("BOT_BEHAVIOR_CHANGE")) {
      Feature.MISSIONS.run(() -> setMission(Missions.of(getBehaviorSettings(), game)));
    }
    super.onPacket(packet);
  }

  private void updateAbilities(String xml) throws Exception {
    List<Entity> fresh = UnitLists.read(xml, listed.size(), game.getOptions());
    for (Entity unit : game.getEntitiesVector()) {
      int place = listed.indexOf(unit.getExternalIdAsString());
      if (place >= 0 && unit.getOwnerId() == getLocalPlayer().getId()) {
        unit.getCrew().setOptions(fresh.get(place).getCrew().getOptions());
        sendUpdateEntity(unit);
      }
    }
  }

  private byte[] inherit() {
    Map<String, BehaviorSettings> stored = game.getBotSettings();
    BehaviorSettings hers = stored == null ? null : stored.get(getName());
    if (hers == null) {
      return null;
    }
    setBehaviorSettings(hers);
    return Missions.of(hers, game).toByteArray();
  }
}
