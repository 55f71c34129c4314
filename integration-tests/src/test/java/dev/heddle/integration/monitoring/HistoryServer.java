package dev.heddle.integration.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonParser;
import dev.heddle.integration.harness.Running;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Spark's own History Server, in a JVM of its own. */
final class HistoryServer implements AutoCloseable {
  private static final Pattern ADDRESS = Pattern.compile("started at (http://\\S+:\\d+)");

  private final Process server;
  private final Path output;

  HistoryServer(String classPath, Path logs, Path directory) throws IOException {
    output = directory.resolve("history.log");
    ProcessBuilder builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx512m",
            "-XX:TieredStopAtLevel=1",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "-Dspark.history.ui.port=0",
            "-Dspark.history.fs.logDirectory=" + logs.toUri(),
            "-cp",
            classPath,
            "org.apache.spark.deploy.history.HistoryServer");
    builder.environment().keySet().removeIf(name -> name.matches("(SPARK|HADOOP|YARN)_.*"));
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().put("SPARK_PUBLIC_DNS", "127.0.0.1");
    server =
        builder
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
  }

  /** Gives the server's address, once it lists these applications. */
  String awaitCompleted(String... ids) throws IOException {
    await()
        .atMost(Running.PATIENCE)
        .until(() -> !server.isAlive() || ADDRESS.matcher(Files.readString(output)).find());
    Matcher address = ADDRESS.matcher(Files.readString(output));
    assertThat(address.find()).as(Files.readString(output)).isTrue();
    await()
        .atMost(Running.PATIENCE)
        .until(
            () -> get(address.group(1) + "/api/v1/applications?status=completed"),
            listing -> Stream.of(ids).allMatch(listing::contains));
    return address.group(1);
  }

  @Override
  public void close() {
    server.destroyForcibly().onExit().join();
  }

  static String get(String address) throws IOException {
    try (InputStream in = URI.create(address).toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  static List<String> values(String address, String field) throws IOException {
    List<String> values = new ArrayList<>();
    JsonParser.parseString(get(address))
        .getAsJsonArray()
        .forEach(item -> values.add(item.getAsJsonObject().get(field).getAsString()));
    return values;
  }
}
