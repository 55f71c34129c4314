package dev.heddle.master.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

class WebProxiesTest {
  private static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  @Test
  void theLinkPassesOverAResourceManagerThatIsDown() throws IOException {
    try (Socket down = new Socket();
        ServerSocket up = new ServerSocket(0, 1, ANY_PORT.getAddress())) {
      down.bind(ANY_PORT);
      Configuration pair = new Configuration();
      pair.set("yarn.resourcemanager.ha.enabled", "true");
      pair.set("yarn.resourcemanager.ha.rm-ids", "a,b");
      pair.set("yarn.resourcemanager.webapp.address.a", "127.0.0.1:" + down.getLocalPort());
      pair.set("yarn.resourcemanager.webapp.address.b", "127.0.0.1:" + up.getLocalPort());
      assertThat(WebProxies.of(pair, "application_1_0001", new Settings(Map.of())).address())
          .isEqualTo("http://127.0.0.1:" + up.getLocalPort() + "/proxy/application_1_0001/");
    }
  }
}
