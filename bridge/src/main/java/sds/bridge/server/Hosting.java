package sds.bridge.server;

import java.io.IOException;
import java.net.InetAddress;
import sds.bridge.feature.Feature;

/** The only way to start a server. It names no class of MegaMek's, so none is loaded too soon. */
public final class Hosting {
  private Hosting() {}

  /**
   * Starts a server in its lobby. A JVM holds one at a time.
   *
   * @param port the port, or 0 for a free one
   * @param password guards server commands and options; empty for none
   * @param manager the name of a game manager class with a constructor that takes nothing; empty
   *     for MegaMek's own
   * @param nudging whether to wake the packet queue whenever it sleeps with packets in it
   */
  public static HostedGame open(
      String address, int port, String password, String manager, boolean nudging)
      throws IOException, ReflectiveOperationException {
    Feature.HOSTING.require();
    InetAddress bound = InetAddress.getByName(address);
    BoundSocket.listenOn(bound);
    InetAddress own = bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound;
    return new HostedGame(own.getHostAddress(), port, password, manager, nudging);
  }
}
