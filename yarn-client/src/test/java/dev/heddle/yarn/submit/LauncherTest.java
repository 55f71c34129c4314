package dev.heddle.yarn.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LauncherTest {
  /** Comes with either default collector, of which the cores of this machine decide. */
  private static final String GENERATIONS = "-XX:MaxNewSize=256m";

  private static final String DRIVER_FLAGS =
      "--driver-memory 512m --driver-java-options -Db=2 --driver-class-path /extra"
          + " --driver-library-path /native ";

  private static List<String> command(Map<String, String> environment, String arguments)
      throws IOException {
    return new Launcher(Path.of("/jars"), environment)
        .command("org.apache.spark.deploy.SparkSubmit", List.of(arguments.split(" ")));
  }

  @Test
  void inClientModeThisJvmIsTheDriver() throws IOException {
    assertThat(
            command(
                Map.of("SPARK_SUBMIT_OPTS", "-Da=1", "SPARK_DIST_CLASSPATH", "/dist/*"),
                DRIVER_FLAGS + "app.jar x"))
        .startsWith("env", "LD_LIBRARY_PATH=/native")
        .containsSequence("-cp", "/jars/heddle.jar:/extra:/dist/*")
        .contains("-Xmx512m", "-XX:MaxNewSize=128m", "--add-opens=java.base/java.nio=ALL-UNNAMED")
        .containsSequence("-Da=1", "-Db=2", SparkSubmit.class.getName())
        .endsWith("app.jar", "x");
  }

  @Test
  void inClusterModeTheDriversOptionsAreNotForThisJvm() throws IOException {
    List<String> command = command(Map.of(), DRIVER_FLAGS + "--deploy-mode cluster app.jar");

    assertThat(command.subList(0, command.indexOf(SparkSubmit.class.getName())))
        .contains("/jars/heddle.jar")
        .doesNotContain("env", "-Xmx512m", "-Db=2");
  }

  @Test
  void theUsersCollectorReplacesTheDefault() throws IOException {
    assertThat(command(Map.of("JAVA_TOOL_OPTIONS", "-XX:+UseZGC"), "app.jar"))
        .doesNotContain(GENERATIONS);
    assertThat(command(Map.of("SPARK_JAVA_OPTS", "-XX:+UseG1GC"), "app.jar"))
        .doesNotContain(GENERATIONS);
    assertThat(command(Map.of("SPARK_JAVA_OPTS", "-XX:+UseConcMarkSweepGC"), "app.jar"))
        .contains(GENERATIONS);
  }

  @Test
  void aBadValueIsBlamedOnItsFlag() {
    assertThatThrownBy(() -> command(Map.of(), "--executor-memory lots app.jar"))
        .hasMessageContaining("(from --executor-memory) is 'lots'");
  }
}
