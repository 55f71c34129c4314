package dev.heddle.integration.scale;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.jvm.JvmOptions;
import dev.heddle.driver.launch.ClusterManager;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real driver, in a JVM of its own, with a thousand {@link StandIn}s. Prints its figures. */
@Tag("slow")
class ScaleIT {
  private static final int EXECUTORS = Integer.getInteger("scale.executors", 1000);
  private static final int MAPS = Integer.getInteger("scale.maps", 100_000);
  private static final int REDUCERS = Integer.getInteger("scale.reducers", 10_000);

  // In MiB. The overhead is what YARN is asked for by default.
  private static final long HEAP = 2048;
  private static final long OVERHEAD = 384;

  @TempDir Path directory;

  /** The command for a JVM with Heddle's options. Its working directory is on its class path. */
  static List<String> java(List<String> options, Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(new JvmOptions(options, Map.of()).forWork(Arrangement.current(), HEAP, HEAP, 2));
    command.add("-cp");
    command.add("." + File.pathSeparator + System.getProperty("java.class.path"));
    command.add(main.getName());
    command.addAll(List.of(arguments));
    return command;
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "measured"})
  void aWideJobFitsTheDriverAndNoHeartbeatIsMissed(String kind)
      throws IOException, InterruptedException {
    Figures figures = run(kind);
    System.out.println(kind + ": " + figures);
    assertThat(figures.get("reducers")).isEqualTo(REDUCERS);
    assertThat(figures.get("different lists")).isOne();
    assertThat(figures.get("executors with a list")).isEqualTo(EXECUTORS);
    assertThat(figures.get("executors lost")).isZero();
    assertThat(figures.get("MB sent")).isLessThan(60);
    assertThat(figures.get("most MB of direct memory") * 1e6).isLessThan(OVERHEAD << 20);
    assertThat(figures.get("most MB resident") * 1e6).isLessThan((HEAP + OVERHEAD) << 20);
  }

  private Figures run(String kind) throws IOException, InterruptedException {
    Path services = Files.createDirectories(directory.resolve("META-INF/services"));
    Files.writeString(services.resolve(ClusterManager.class.getName()), StandIns.class.getName());
    List<String> settings =
        List.of(
            "-Dspark.master=yarn",
            "-Dspark.app.name=scale",
            "-Dspark.executor.instances=" + EXECUTORS,
            "-Dspark.executor.cores=4",
            "-Dspark.task.maxFailures=1",
            // Heartbeats are 10 s apart, so an executor is lost if one is missed.
            "-Dspark.network.timeout=19s");
    Path output = directory.resolve("output");
    ProcessBuilder driver =
        new ProcessBuilder(java(settings, ScaleProgram.class, MAPS + "", REDUCERS + "", kind))
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    driver.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    Process process = driver.start();
    try {
      boolean succeeded = process.waitFor(9, TimeUnit.MINUTES) && process.exitValue() == 0;
      assertThat(succeeded).as(Files.readString(output)).isTrue();
      return Figures.parse(Files.readAllLines(output));
    } finally {
      process.destroyForcibly();
    }
  }
}
