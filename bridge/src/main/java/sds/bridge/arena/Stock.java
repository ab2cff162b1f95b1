package sds.bridge.arena;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import megamek.common.Board;
import megamek.common.Entity;
import megamek.common.Game;
import megamek.common.Player;
import megamek.common.loaders.EntityLoadingException;
import sds.bridge.encode.BattleEncoder;
import sds.bridge.encode.BoardEncoder;
import sds.bridge.encode.View;
import sds.bridge.feature.Feature;
import sds.bridge.feature.PartOf;
import sds.bridge.runtime.UnitLists;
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
    return described(Units.load(design, "", GUNNERY, PILOTING, List.of()), new Game());
  }

  /** The one unit of a .mul file, with its crew, damage and ammunition, as a {@code Unit}. */
  public static byte[] listed(String xml) throws Exception {
    Feature.MODEL_STOCK.require();
    Game game = new Game();
    return described(UnitLists.read(xml, 1, game.getOptions()).get(0), game);
  }

  private static byte[] described(Entity unit, Game game) {
    game.getOptions().getOption("indirect_fire").setValue(true);
    Player owner = new Player(0, "Owner");
    game.addPlayer(owner.getId(), owner);
    Units.assign(List.of(unit), owner, "");
    unit.setId(1);
    game.addEntity(unit);
    return new BattleEncoder()
        .encode(new View(game, owner), Mission.getDefaultInstance(), enemy -> false)
        .getUnits(0)
        .toByteArray();
  }

  /** The mapsheet that the text of a .board file draws, as a serialised {@code Board}. */
  public static byte[] sheet(String text) {
    Feature.MODEL_STOCK.require();
    Board board = new Board();
    board.load(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
    Game game = new Game();
    game.setBoard(board);
    return new BoardEncoder().encode(game).toByteArray();
  }
}
