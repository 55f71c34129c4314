package dev.heddle.yarn.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NodeServerTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private HttpServer server;
  private NodeServer node;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    server.start();
    node = new NodeServer("http://", "127.0.0.1:" + server.getAddress().getPort());
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  /** Like a NodeManager, it agrees to the OPTIONS request with which Hadoop's client begins. */
  private void serve(String path, int status, String body) {
    server.createContext(
        "/ws/v1/node/" + path,
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(
                exchange.getRequestMethod().equals("GET") ? status : 200, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
          }
        });
  }

  @Test
  void aLogThatIsAbsentOrGatheredIsNoError() throws IOException {
    serve("absent", 404, "Not here");
    serve("gathered", 307, "Elsewhere");
    serve("present", 200, "A line");
    assertThat(node.get("absent", out)).isFalse();
    assertThat(node.get("gathered", out)).isFalse();
    assertThat(node.get("present", out)).isTrue();
    assertThat(out.toString(UTF_8)).isEqualTo("A line");
  }

  @Test
  void aServersErrorNamesItsCause() {
    serve("broken", 500, "No local\n directory is usable");
    serve("busy", 503, "");
    assertThatIOException()
        .isThrownBy(() -> node.get("broken", out))
        .withMessage(
            node.address() + " failed to show broken (HTTP 500): No local directory is usable");
    assertThatIOException()
        .isThrownBy(() -> node.get("busy", out))
        .withMessageContaining("HTTP 503");
  }
}
