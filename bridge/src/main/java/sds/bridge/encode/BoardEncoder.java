package sds.bridge.encode;

import com.google.common.hash.Hashing;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import megamek.common.Coords;
import megamek.common.Game;
import megamek.common.Minefield;
import megamek.common.Terrains;
import sds.bridge.feature.Feature;
import sds.wire.v1.Board;
import sds.wire.v1.Ground;
import sds.wire.v1.Terrain;

/** Encodes the map, again only after it has changed. */
public final class BoardEncoder {
  /** Every other terrain goes on the wire under MegaMek's name, so a new hazard needs no change. */
  private static final Pattern DECORATION =
      Pattern.compile(
          ".*fluff|incline_.*|cliff_bottom|arms|legs|metal_deposit"
              + "|sky|deployment_zone|bridge_repaired");

  private Board board;

  /** Notes that a hex, a building or a minefield may have changed. */
  public void invalidate() {
    board = null;
  }

  /** The whole board, under a key that digests it. */
  public Board encode(Game game) {
    if (board == null) {
      board = read(game);
    }
    return board;
  }

  static boolean isBuiltOn(Game game, Coords hex) {
    return Feature.BUILDINGS.or(false, () -> game.getBoard().getBuildingAt(hex) != null);
  }

  private static Board read(Game game) {
    int width = game.getBoard().getWidth();
    int height = game.getBoard().getHeight();
    Board.Builder board = Board.newBuilder().setWidth(width).setHeight(height);
    Map<Ground, Integer> palette = new LinkedHashMap<>();
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        Ground ground = ground(game, new Coords(x, y));
        palette.putIfAbsent(ground, palette.size());
        board.addHexes(palette.get(ground));
      }
    }
    board.addAllPalette(palette.keySet());
    String digest = Hashing.sha256().hashBytes(board.build().toByteArray()).toString();
    return board.setKey(digest.substring(0, 24)).build();
  }

  private static Ground ground(Game game, Coords coords) {
    var hex = game.getBoard().getHex(coords);
    Ground.Builder ground = Ground.newBuilder().setLevel(hex.getLevel());
    int[] types = hex.getTerrainTypes();
    Arrays.sort(types);
    for (int type : types) {
      String name = Terrains.getName(type);
      if (!DECORATION.matcher(name).matches()) {

        ground.addTerrains(
            Terrain.newBuilder()
                .setName(name)
                .setLevel(hex.terrainLevel(type))
                .setExits(Feature.ROADS.or(0, () -> exits(game, coords, type))));
      }
    }
    int density =
        Feature.MINEFIELDS.or(
            0, () -> game.getMinefields(coords).stream().mapToInt(Minefield::getDensity).sum());
    if (density > 0) {
      ground.addTerrains(Terrain.newBuilder().setName("minefield").setLevel(density));
    }
    return ground.build();
  }

  /** The hexsides, a bit each, by which a road or a bridge leaves, or where a cliff falls away. */
  private static int exits(Game game, Coords coords, int type) {
    boolean directed =
        type == Terrains.ROAD || type == Terrains.BRIDGE || type == Terrains.CLIFF_TOP;
    return directed ? game.getBoard().getHex(coords).getTerrain(type).getExits() & 0b111111 : 0;
  }
}
