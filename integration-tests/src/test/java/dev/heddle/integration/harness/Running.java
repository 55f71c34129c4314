package dev.heddle.integration.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;

/** A spark-submit that has started. Closing it kills it. */
public final class Running implements AutoCloseable {
  /** How long a test waits for anything. Only a hang takes this long. */
  public static final Duration PATIENCE = Duration.ofMinutes(3);

  private final Process process;
  private final Path stdout;
  private final Path stderr;

  /** Where the driver runs in cluster mode; otherwise null. */
  private final Cluster cluster;

  private final boolean mayHandOver;

  Running(Process process, Path stdout, Path stderr, Cluster cluster, boolean mayHandOver) {
    this.process = process;
    this.stdout = stdout;
    this.stderr = stderr;
    this.cluster = cluster;
    this.mayHandOver = mayHandOver;
  }

  /** Waits until the program has printed this text. */
  public Running awaitOutput(String text) {
    await().atMost(PATIENCE).until(() -> !process.isAlive() || output().contains(text));
    if (!output().contains(text)) {
      throw new AssertionError("Ended without printing " + text + ": " + result());
    }
    return this;
  }

  /** Waits until spark-submit's standard error holds this text. */
  public Running awaitError(String text) {
    await().atMost(PATIENCE).until(() -> !process.isAlive() || errors().contains(text));
    if (!errors().contains(text)) {
      throw new AssertionError("Ended without saying " + text + ": " + result());
    }
    return this;
  }

  /** What spark-submit itself has written to standard output so far. */
  public String printed() {
    return read(stdout);
  }

  public String errors() {
    return read(stderr);
  }

  public String applicationId() {
    return new Result(0, "", read(stderr)).applicationId();
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  /** Sends a signal by name: "INT" is Ctrl-C. */
  public Running signal(String name) throws IOException, InterruptedException {
    new ProcessBuilder("bash", "-c", "kill -" + name + " " + process.pid()).start().waitFor();
    return this;
  }

  public Result result() {
    return result(PATIENCE);
  }

  public Result result(Duration patience) {
    try {
      if (!process.waitFor(patience.toSeconds(), TimeUnit.SECONDS)) {
        close();
        throw new AssertionError("spark-submit hangs:\n" + output() + "\n" + read(stderr));
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    if (!mayHandOver) {
      assertThat(errors()).doesNotContainPattern("Running on Spark: (?!spark.heddle.engine)");
    }
    return new Result(process.exitValue(), output(), read(stderr));
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }

  private String output() {

    Matcher id = Result.SUBMITTED.matcher(read(stderr));
    if (cluster == null || !id.find()) {
      return printed();
    }
    StringBuilder text = new StringBuilder();
    for (Path logs : cluster.logDirectories(id.group(1))) {
      if (logs.toString().endsWith("_000001")) {
        text.append(read(logs.resolve("stdout")));
      }
    }
    return text.toString();
  }

  private static String read(Path file) {
    try {
      return Files.exists(file) ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8) : "";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
