package sds.bridge.server;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import megamek.server.IGameManager;

/** The socket that MegaMek's server opens in place of one that listens on every interface. */
public final class BoundSocket extends ServerSocket {
  private static final int DEFAULT_BACKLOG = 0;

  private static volatile InetAddress address = InetAddress.getLoopbackAddress();
  private static boolean installed;

  /** Called by MegaMek's server. */
  public BoundSocket(int port) throws IOException {
    super(port, DEFAULT_BACKLOG, address);
  }

  /**
   * Makes servers started from now on listen on one address alone. The first call must come before
   * anything loads MegaMek's server class, and fails otherwise.
   */
  static synchronized void listenOn(InetAddress wanted) {
    if (!installed) {
      ClassSwap.define(IGameManager.class, "Server", ServerSocket.class, BoundSocket.class);
      installed = true;
    }
    address = wanted;
  }
}
