package sds.bridge.server;

import java.util.Vector;
import megamek.client.bot.PhysicalOption;
import megamek.client.bot.princess.PrincessException;

/** A bot that deploys as Princess does, and then neither moves nor attacks. */
final class Dummy extends Stander {
  Dummy(String name, String host, int port) throws PrincessException {
    super(name, host, port);
  }

  @Override
  protected void calculateFiringTurn() {
    sendAttackData(getGame().getFirstEntityNum(getMyTurn()), new Vector<>());
  }

  @Override
  protected PhysicalOption calculatePhysicalTurn() {
    return null;
  }
}
