package sds.bridge.runtime;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.Writer;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import py4j.GatewayServer;
import sds.bridge.seam.JvmSeam;

/**
 * The entry point of every JVM that SDS starts. It reads a token from standard input, opens a py4j
 * gateway on loopback that asks for it, prints the port, and halts when standard input ends.
 */
public final class Gateway {
  private Gateway() {}

  /** Serves Python until Python closes the pipe or dies. */
  public static void main(String[] args) {
    int status = 1;
    try {
      serve();
      status = 0;
    } catch (IOException | RuntimeException | LinkageError e) {
      e.printStackTrace();
    } finally {
      // MegaMek leaves threads behind that would keep the JVM alive.
      Runtime.getRuntime().halt(status);
    }
  }

  private static void serve() throws IOException {
    PrintStream parent = System.out;
    System.setOut(System.err);
    BufferedReader input =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    String token = input.readLine();
    if (token == null || token.isEmpty()) {
      throw new IOException("No token arrived on standard input.");
    }
    JvmSeam.prepare();
    GatewayServer server =
        new GatewayServer.GatewayServerBuilder()
            .javaAddress(InetAddress.getByName("127.0.0.1"))
            .javaPort(0)
            .authToken(token)
            .build();
    server.start();
    parent.println("sds gateway " + server.getListeningPort());
    parent.flush();
    input.transferTo(Writer.nullWriter());
  }
}
