package dev.heddle.cluster;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Random;

/** Chooses distinct ports for servers whose addresses must be known before they start. */
final class FreePorts {
  // Below the ports that the system hands out, which another socket could take before YARN binds.
  private static final int LOWEST_PORT = 20_000;
  private static final int PORTS = 10_000;

  private int port = LOWEST_PORT + new Random().nextInt(PORTS);

  int next() throws IOException {
    do {
      port++;
    } while (!isFree(port));
    return port;
  }

  private static boolean isFree(int port) throws IOException {
    try (ServerSocket probe = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return probe.isBound();
    } catch (BindException taken) {
      return false;
    }
  }
}
