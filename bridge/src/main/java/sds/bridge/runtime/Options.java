package sds.bridge.runtime;

import megamek.common.Game;
import megamek.common.options.IOption;

/** Reads a game's options by their stored names. */
public final class Options {
  private Options() {}

  /** False if this version has no such option. */
  public static boolean isOn(Game game, String name) {
    IOption option = game.getOptions().getOption(name);
    return option != null && option.booleanValue();
  }

  /** An option that is a count or a percentage. */
  public static int number(Game game, String name) {
    return Math.max(0, game.getOptions().getOption(name).intValue());
  }
}
