package dev.heddle.yarn.compare;

import dev.heddle.driver.text.Terminal;
import dev.heddle.yarn.Client;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.ShutdownHookManager;
import org.jspecify.annotations.Nullable;

/**
 * Runs Heddle's spark-submit as a child process, one at a time. If this JVM is stopped, so are the
 * child and its YARN applications.
 */
final class ChildSubmissions {
  private static final Duration GRACE = Duration.ofSeconds(15);

  private final Path logs;
  private final Optional<Client> yarn;

  // Guarded by this.
  private @Nullable Process running;
  private String runningTag = "";
  private boolean stopped;

  ChildSubmissions(Path logs, Optional<Client> yarn) {
    this.logs = logs;
    this.yarn = yarn;
    ShutdownHookManager.get()
        .addShutdownHook(this::stop, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1, 1, TimeUnit.MINUTES);
  }

  /**
   * @param tag the YARN tag that the arguments give the application
   */
  ChildRun run(String name, List<String> arguments, String tag) throws IOException {
    Path home = Path.of(System.getenv().getOrDefault("SPARK_HOME", ""));
    Path script = home.resolve("bin/spark-submit");
    List<String> command = new ArrayList<>(arguments);
    command.add(
        0, (Files.exists(script) ? script : home.resolve("scripts/spark-submit")).toString());
    Path stdout = logs.resolve(name + ".stdout");
    Path stderr = logs.resolve(name + ".stderr");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectInput(new File("/dev/null"))
            .redirectOutput(stdout.toFile())
            .redirectError(stderr.toFile());
    long start = System.nanoTime();
    try {
      int status = start(builder, tag).waitFor();
      Duration time = Duration.ofNanos(System.nanoTime() - start);
      ended();
      return new ChildRun(status, time, stdout, stderr);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for " + command.get(0));
    }
  }

  private synchronized Process start(ProcessBuilder builder, String tag)
      throws IOException, InterruptedException {
    awaitExitIfStopped();
    Process started = builder.start();
    running = started;
    runningTag = tag;
    return started;
  }

  private synchronized void ended() throws InterruptedException {
    awaitExitIfStopped();
    running = null;
  }

  /** Blocks for good once the JVM is stopping, so no failure is reported and no run follows. */
  private void awaitExitIfStopped() throws InterruptedException {
    while (stopped) {
      wait();
    }
  }

  private synchronized void stop() {
    stopped = true;
    try {
      if (running != null) {
        running.destroy();
        if (!running.waitFor(GRACE.toSeconds(), TimeUnit.SECONDS)) {
          running.descendants().forEach(ProcessHandle::destroyForcibly);
          running.destroyForcibly();
        }
        Terminal.say("Stopped. Nothing was compared.");
      }
      // In cluster mode the application outlives its submitter.
      if (yarn.isPresent() && !runningTag.isEmpty()) {
        yarn.get().killTagged(runningTag);
      }
    } catch (IOException | InterruptedException e) {
      Terminal.say("Warning: the application with the tag " + runningTag + " may run on: " + e);
    }
  }
}
