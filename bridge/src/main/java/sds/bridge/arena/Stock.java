package sds.bridge.arena;

import java.io.File;
import java.util.List;
import megamek.common.Board;
import megamek.common.Configuration;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.Player;
import megamek.common.loaders.EntityLoadingException;
import megamek.common.util.fileUtils.MegaMekFile;
import sds.bridge.encode.BattleEncoder;
import sds.bridge.encode.BoardEncoder;
import sds.bridge.encode.View;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;
import sds.bridge.runtime.Units;
import sds.wire.v1.Mission;

/** Reads MegaMek's designs and mapsheets as wire messages, for games that are played without it. */
@PartOf(Feature.MODEL_STOCK)
public final class Stock {
  private static final int GUNNERY = 4;
  private static final int PILOTING = 5;

  private Stock() {}

  /** An undamaged unit with a 4/5 pilot, as a serialised {@code Unit}. */
  public static byte[] unit(String design) throws EntityLoadingException, InterruptedException {
    Feature.MODEL_STOCK.require();
    Game game = new Game();
    game.getOptions().getOption("indirect_fire").setValue(true);
    Player owner = new Player(0, "Owner");
    game.addPlayer(owner.getId(), owner);
    Entity unit = Units.load(design, "", GUNNERY, PILOTING, List.of());
    Units.assign(List.of(unit), owner, "");
    unit.setId(1);
    game.addEntity(unit);
    return new BattleEncoder()
        .encode(new View(game, owner), Mission.getDefaultInstance(), enemy -> false)
        .getUnits(0)
        .toByteArray();
  }

  /** A mapsheet, named by its path in the boards folder, as a serialised {@code Board}. */
  public static byte[] sheet(String name) {
    Feature.MODEL_STOCK.require();
    File file = new MegaMekFile(Configuration.boardsDir(), name + ".board").getFile();
    if (!file.isFile()) {
      throw new IllegalArgumentException("This MegaMek has no mapsheet '" + name + "'.");
    }
    Board board = new Board();
    board.load(file);
    Game game = new Game();
    game.setBoard(board);
    return new BoardEncoder().encode(game).toByteArray();
  }
}
