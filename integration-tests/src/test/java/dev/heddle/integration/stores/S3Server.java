package dev.heddle.integration.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.heddle.integration.harness.Running;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The SeaweedFS that {@code SEAWEEDFS} names, on loopback, with one bucket and one pair of keys.
 * Tests reach its files through its own file server, and so without the connector under test.
 */
final class S3Server implements AutoCloseable {
  static final String BUCKET = "s3a://bucket/";
  static final String KEY_ID = "HEDDLETESTKEYID00001";
  static final String SECRET = "heddleTestSecret0123456789abcdefghijklmn";

  private static final String PROGRAM = System.getenv("SEAWEEDFS");
  private static final long DIRECTORY = 1L << 31;
  private static final String IDENTITIES =
      """
      {"identities": [{"name": "test", "actions": ["Admin", "Read", "Write", "List"],
        "credentials": [{"accessKey": "%s", "secretKey": "%s"}]}]}
      """;

  private final HttpClient http = HttpClient.newHttpClient();
  private final Map<String, Integer> ports = freePorts();
  private final Process process;

  /** Returns before the server is ready. */
  S3Server(Path directory) throws IOException {
    assumeTrue(PROGRAM != null || "true".equals(System.getenv("CI")), "SEAWEEDFS is not set");
    assertThat(PROGRAM).as("SEAWEEDFS").isNotNull();
    Path identities =
        Files.writeString(directory.resolve("s3.json"), IDENTITIES.formatted(KEY_ID, SECRET));
    List<String> command =
        new ArrayList<>(
            List.of(
                PROGRAM,
                "server",
                "-dir=" + directory,
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.raftHashicorp",
                "-master.electionTimeout=1s",
                "-master.volumeSizeLimitMB=100",
                "-volume.max=100",
                "-volume.minFreeSpace=0",
                "-filer.localSocket=" + directory.resolve("filer.sock"),
                "-s3",
                "-s3.config=" + identities,
                "-s3.localSocket=" + directory.resolve("s3.sock"),
                "-s3.port.iceberg=0"));
    ports.forEach((option, port) -> command.add("-" + option + "=" + port));
    ProcessBuilder builder = new ProcessBuilder(command).directory(directory.toFile());
    builder.environment().clear();
    process =
        builder.redirectErrorStream(true).redirectOutput(Path.of("target/s3.log").toFile()).start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
  }

  private static Map<String, Integer> freePorts() throws IOException {
    Map<String, Integer> ports = new LinkedHashMap<>();
    List<ServerSocket> held = new ArrayList<>();
    for (String server : List.of("master", "volume", "filer", "s3")) {
      for (String option : List.of(".port", ".port.grpc")) {
        ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        held.add(socket);
        ports.put(server + option, socket.getLocalPort());
      }
    }
    for (ServerSocket socket : held) {
      socket.close();
    }
    return ports;
  }

  void awaitReady() {
    HttpRequest.Builder status = HttpRequest.newBuilder(URI.create(endpoint() + "/status"));
    await()
        .atMost(Running.PATIENCE)
        .failFast("SeaweedFS has ended: see target/s3.log", () -> !process.isAlive())
        .ignoreExceptions()
        .untilAsserted(
            () -> {
              put("ready", new byte[1]);
              send(status);
            });
  }

  String endpoint() {
    return "http://127.0.0.1:" + ports.get("s3.port");
  }

  /** Gives the object's {@code s3a} address. */
  String put(String key, byte[] content) throws IOException, InterruptedException {
    send(file(key).PUT(BodyPublishers.ofByteArray(content)));
    return BUCKET + key;
  }

  byte[] get(String key) throws IOException, InterruptedException {
    return send(file(key));
  }

  /** The keys under a prefix, less the prefix. The server's empty directories are no objects. */
  List<String> list(String prefix) throws IOException, InterruptedException {
    HttpRequest request = file(prefix + "/").header("Accept", "application/json").build();
    HttpResponse<String> listing = http.send(request, BodyHandlers.ofString());
    List<String> keys = new ArrayList<>();
    if (listing.statusCode() == HttpURLConnection.HTTP_NOT_FOUND) {
      return keys;
    }
    for (JsonNode entry : new ObjectMapper().readTree(listing.body()).path("Entries")) {
      String name = entry.get("FullPath").asText().replaceFirst(".*/", "");
      if ((entry.get("Mode").asLong() & DIRECTORY) == 0) {
        keys.add(name);
      } else {
        list(prefix + "/" + name).forEach(key -> keys.add(name + "/" + key));
      }
    }
    return keys;
  }

  private HttpRequest.Builder file(String key) {
    return HttpRequest.newBuilder(
        URI.create("http://127.0.0.1:" + ports.get("filer.port") + "/buckets/bucket/" + key));
  }

  private byte[] send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<byte[]> response = http.send(request.build(), BodyHandlers.ofByteArray());
    assertThat(response.statusCode()).as("status of %s", response.uri()).isBetween(200, 299);
    return response.body();
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
