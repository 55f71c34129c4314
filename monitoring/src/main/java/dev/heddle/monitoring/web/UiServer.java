package dev.heddle.monitoring.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.heddle.driver.launch.WebProxy;
import dev.heddle.monitoring.state.ApplicationState;
import java.io.IOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Serves the page to anyone, and the state only to the holder of the token or a user whom the proxy
 * vouches for. Nothing is rendered until it is asked for.
 */
public final class UiServer implements AutoCloseable {
  private static final int LAST_PORT = 65_535;

  /** Bounds the driver's threads, however many requests arrive. */
  private static final int THREADS = 8;

  private final ApplicationState state;
  private final Optional<WebProxy> proxy;
  private final HttpServer server;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(
          THREADS,
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("heddle-ui-%d").build());
  private final Watchers watchers = new Watchers(threads);
  private final String token;

  /** Call it on a daemon thread, since the server's listening thread inherits that status. */
  public UiServer(
      ApplicationState state, InetSocketAddress first, int retries, Optional<WebProxy> proxy)
      throws IOException {
    this.state = state;
    this.proxy = proxy;
    byte[] random = new byte[16];
    new SecureRandom().nextBytes(random);
    token = HexFormat.of().formatHex(random);
    server = HttpServer.create();
    bind(first, Math.min(LAST_PORT, first.getPort() + retries));
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  /** If every port of the range is taken, any free port will do, since the address is printed. */
  private void bind(InetSocketAddress first, int lastPort) throws IOException {
    for (int port = first.getPort(); port != 0 && port <= lastPort; port++) {
      try {
        server.bind(new InetSocketAddress(first.getAddress(), port), 0);
        return;
      } catch (BindException taken) {
        continue;
      }
    }
    server.bind(new InetSocketAddress(first.getAddress(), 0), 0);
  }

  public int port() {
    return server.getAddress().getPort();
  }

  /** The URL fragment that carries the token in the printed link. Browsers never send it. */
  public String fragment() {
    return "#token=" + token;
  }

  private void handle(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    boolean reads = exchange.getRequestMethod().equals("GET");
    if (reads
        && path.equals("/end")
        && isAuthorized(exchange)
        && watchers.hold(exchange, UiServer::replyNotYet)) {
      return;
    }
    try (exchange) {
      if (!reads) {
        exchange.getResponseHeaders().set("Allow", "GET");
        exchange.sendResponseHeaders(405, -1);
      } else if (path.equals("/")) {
        reply(exchange, "text/html", UiPage.live());
      } else if (!path.equals("/state") && !path.equals("/end")) {
        exchange.sendResponseHeaders(404, -1);
      } else if (!isAuthorized(exchange)) {
        exchange.sendResponseHeaders(403, -1);
      } else if (path.equals("/state")) {
        replyWithState(exchange);
      } else {
        exchange.sendResponseHeaders(503, -1);
      }
    }
  }

  /**
   * The token comes in the Accept header: servers log the query, and YARN's proxy drops cookies and
   * the headers that it does not know.
   */
  private boolean isAuthorized(HttpExchange exchange) {
    String accepted = Objects.toString(exchange.getRequestHeaders().getFirst("Accept"), "");
    String expected = "application/json; token=" + token;
    if (MessageDigest.isEqual(expected.getBytes(UTF_8), accepted.getBytes(UTF_8))) {
      return true;
    }
    List<String> cookies = exchange.getRequestHeaders().getOrDefault("Cookie", List.of());
    return proxy.isPresent()
        && proxy.get().admits(exchange.getRemoteAddress().getAddress(), cookies);
  }

  private void replyWithState(HttpExchange exchange) throws IOException {
    reply(exchange, "application/json", Snapshot.of(state));
  }

  /** The reply has a body, since YARN's proxy expects one in every answer. */
  private static void replyNotYet(HttpExchange exchange) throws IOException {
    reply(exchange, "application/json", "null");
  }

  private static void reply(HttpExchange exchange, String type, String text) throws IOException {
    byte[] body = text.getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
    exchange.getResponseHeaders().set("Cache-Control", "no-store");
    exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
    exchange.sendResponseHeaders(200, body.length);
    exchange.getResponseBody().write(body);
  }

  /** Whether a page is open, and waits for the end. */
  boolean isWatched() {
    return watchers.arePresent();
  }

  /** Sends the open pages the final state, and then stops the server. */
  @Override
  public void close() {
    if (isWatched()) {
      watchers.dismiss(this::replyWithState);
    }
    server.stop(0);
    threads.shutdownNow();
  }
}
