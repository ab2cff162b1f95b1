package sds.bridge.server;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import megamek.common.Board;
import megamek.common.BoardDimensions;
import megamek.common.Configuration;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.MapSettings;
import megamek.common.PlanetaryConditions;
import megamek.common.Player;
import megamek.common.loaders.EntityLoadingException;
import megamek.common.net.enums.PacketCommand;
import megamek.common.net.packets.Packet;
import megamek.common.options.IOption;
import megamek.common.util.fileUtils.MegaMekFile;
import megamek.server.GameManager;
import sds.bridge.play.StartingEdges;
import sds.bridge.runtime.Units;
import sds.bridge.seam.ServerSeam;

/** Sets a game up on the server's side, for any player, and tells the clients. */
public final class Lobby {
  private final GameManager manager;
  private final Object lock;

  Lobby(GameManager manager, Object lock) {
    this.manager = manager;
    this.lock = lock;
  }

  private Game game() {
    return manager.getGame();
  }

  Player player(String name) {
    return ServerSeam.players(game()).stream()
        .filter(player -> player.getName().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("No player is named '" + name + "'."));
  }

  /** Keeps a board in this JVM's private folder, where {@link #setBoard} finds it by name. */
  public void addSheet(String name, String text) throws IOException {
    Path folder = Configuration.userdataDir().toPath().resolve(Configuration.boardsDir().toPath());
    Files.writeString(Files.createDirectories(folder).resolve(name + ".board"), text);
  }

  /** Lays sheets of one size, named by their paths in the boards folder, row by row. */
  public void setBoard(List<String> sheets, int across) {
    BoardDimensions size = sheetSize(sheets.get(0));
    if (!sheets.stream().map(Lobby::sheetSize).allMatch(size::equals)) {
      throw new IllegalArgumentException("These mapsheets differ in size: " + sheets + ".");
    }
    MapSettings map = MapSettings.getInstance();
    map.setBoardSize(size.width(), size.height());
    map.setMapSize(across, sheets.size() / across);
    map.setBoardsSelectedVector(new ArrayList<>(sheets));
    synchronized (lock) {
      game().setMapSettings(map);
      manager.send(new Packet(PacketCommand.SENDING_MAP_SETTINGS, map));
    }
  }

  private static BoardDimensions sheetSize(String name) {
    File file = new MegaMekFile(Configuration.boardsDir(), name + ".board").getFile();
    BoardDimensions size = file.isFile() ? Board.getSize(file) : null;
    if (size == null) {
      throw new IllegalArgumentException("This MegaMek has no mapsheet '" + name + "'.");
    }
    return size;
  }

  /** Sets a game option by MegaMek's key for it, such as {@code double_blind}. */
  public void setOption(String key, Object value) {
    synchronized (lock) {
      IOption option = game().getOptions().getOption(key);
      if (option == null) {
        throw new IllegalArgumentException("This MegaMek has no game option '" + key + "'.");
      }
      option.setValue(value);
      ServerSeam.applyOptions(game());
      game().getEntitiesVector().forEach(Entity::setGameOptions);
      manager.send(new Packet(PacketCommand.SENDING_GAME_SETTINGS, game().getOptions()));
    }
  }

  /** Sets light, weather, wind or fog to a named level, or temperature or gravity to a number. */
  public void setCondition(String condition, String value) {
    synchronized (lock) {
      PlanetaryConditions conditions = game().getPlanetaryConditions();
      if (condition.equals("temperature")) {
        conditions.setTemperature(Integer.parseInt(value));
      } else if (condition.equals("gravity")) {
        conditions.setGravity(Float.parseFloat(value));
      } else {
        ServerSeam.setLevel(conditions, condition, levels -> level(levels, value));
      }
      manager.send(new Packet(PacketCommand.SENDING_PLANETARY_CONDITIONS, conditions));
    }
  }

  /** Gives a player a team, a starting edge and conventional minefields to lay. */
  public void place(String name, int team, String edge, int minefields) {
    int position = StartingEdges.number(edge);
    synchronized (lock) {
      Player player = player(name);
      player.setTeam(team);
      player.setStartingPos(position);
      player.setNbrMFConventional(minefields);
      ServerSeam.announce(manager, player);
    }
  }

  /** Loads a design, which can be changed before {@link #addForce} puts it in the game. */
  public Entity unit(String design, int gunnery, int piloting, List<String> abilities)
      throws EntityLoadingException, InterruptedException {
    return Units.load(design, "", gunnery, piloting, abilities);
  }

  /** Adds units as if their player had, as one force, or in none if its name is empty. */
  public void addForce(String owner, String force, List<Entity> given) {
    List<Entity> units = new ArrayList<>(given);
    synchronized (lock) {
      Player player = player(owner);
      Units.assign(units, player, force);
      manager.handlePacket(
          player.getId(), new Packet(PacketCommand.ENTITY_ADD, new ArrayList<>(units)));
      String refused =
          units.stream()
              .filter(unit -> game().getEntity(unit.getId()) != unit)
              .map(Entity::getShortNameRaw)
              .collect(Collectors.joining(", "));
      if (!refused.isEmpty()) {
        throw new IllegalArgumentException(
            "MegaMek refused " + refused + " as illegal. Set the option allow_illegal_units.");
      }
    }
  }

  /** Declares a player ready, even one whom the server presumes to be, while in the lobby. */
  void ready(String name) {
    synchronized (lock) {
      if (game().getPhase().isLounge()) {
        declareDone(name);
      }
    }
  }

  /** Declares a player done with the lobby or with a report. */
  public void done(String name) {
    synchronized (lock) {
      if (!player(name).isDone()) {
        declareDone(name);
      }
    }
  }

  private void declareDone(String name) {
    manager.handlePacket(player(name).getId(), new Packet(PacketCommand.PLAYER_READY, true));
  }

  private static int level(List<String> levels, String name) {
    if (!levels.contains(name)) {
      throw new IllegalArgumentException("'" + name + "' is not one of " + levels + ".");
    }
    return levels.indexOf(name);
  }
}
