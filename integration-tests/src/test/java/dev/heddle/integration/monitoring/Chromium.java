package dev.heddle.integration.monitoring;

import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.heddle.integration.harness.Running;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * One tab of headless Chromium, driven through its DevTools protocol. Where there is no Chromium,
 * tests that need it are skipped, except in CI.
 */
final class Chromium implements WebSocket.Listener, AutoCloseable {
  private final Map<Integer, CompletableFuture<JsonObject>> calls = new ConcurrentHashMap<>();
  private final StringBuilder message = new StringBuilder();
  private final BiConsumer<String, JsonObject> events;
  private final Process process;
  private final WebSocket socket;
  private String session;

  /** The consumer gets each event's name and parameters, on another thread. */
  Chromium(BiConsumer<String, JsonObject> events) throws IOException {
    this.events = events;
    Path profile = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "chromium");
    process =
        new ProcessBuilder(command(profile))
            .redirectErrorStream(true)
            .redirectOutput(profile.resolve("log").toFile())
            .start();
    Path announced = profile.resolve("DevToolsActivePort");
    await()
        .atMost(Running.PATIENCE)
        .until(() -> !process.isAlive() || announced.toFile().length() > 0);
    URI address = URI.create("ws://127.0.0.1:" + String.join("", Files.readAllLines(announced)));
    socket = HttpClient.newHttpClient().newWebSocketBuilder().buildAsync(address, this).join();
    String tab =
        call("Target.createTarget", Map.of("url", "about:blank")).get("targetId").getAsString();
    session =
        call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
            .get("sessionId")
            .getAsString();
  }

  private static List<String> command(Path profile) {
    Optional<Path> found =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .flatMap(
                entry -> Stream.of(Path.of(entry, "chromium"), Path.of(entry, "chromium-browser")))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(
        found.isPresent() || "true".equals(System.getenv("CI")), "Chromium is not installed");
    List<String> command =
        new ArrayList<>(
            List.of(
                found.orElseThrow(() -> new AssertionError("CI needs chromium on the PATH")) + "",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--no-startup-window",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--no-proxy-server",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
                "--user-data-dir=" + profile,
                "--remote-debugging-port=0"));
    if (System.getProperty("user.name").equals("root")) {
      command.add("--no-sandbox");
    }
    return command;
  }

  JsonObject call(String method, Map<String, ?> parameters) {
    int id = calls.size();
    CompletableFuture<JsonObject> answer = new CompletableFuture<>();
    calls.put(id, answer);
    JsonObject request = new JsonObject();
    request.addProperty("id", id);
    request.addProperty("sessionId", session);
    request.addProperty("method", method);
    request.add("params", new Gson().toJsonTree(parameters));
    socket.sendText(new Gson().toJson(request), true).join();
    JsonObject reply = answer.orTimeout(Running.PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
    if (reply.has("error")) {
      throw new AssertionError(method + " failed: " + reply.get("error"));
    }
    return reply.getAsJsonObject("result");
  }

  @Override
  public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
    message.append(part);
    if (last) {
      JsonObject whole = JsonParser.parseString(message.toString()).getAsJsonObject();
      message.setLength(0);
      if (whole.has("id")) {
        calls.get(whole.get("id").getAsInt()).complete(whole);
      } else {
        events.accept(whole.get("method").getAsString(), whole.getAsJsonObject("params"));
      }
    }
    from.request(1);
    return null;
  }

  @Override
  public void close() {
    socket.abort();
    List<ProcessHandle> helpers = process.descendants().toList();
    process.destroyForcibly();
    helpers.forEach(ProcessHandle::destroyForcibly);
  }
}
