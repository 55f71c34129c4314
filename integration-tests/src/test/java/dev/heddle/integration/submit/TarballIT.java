package dev.heddle.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.security.auth.module.UnixSystem;
import dev.heddle.bootstrap.jvm.RuntimeLayout;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Jars;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.spark.launcher.SparkLauncher;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tarball, unpacked read-only under a name with a space, and reached through a link. */
class TarballIT {
  /** Takes from root its power to ignore permissions. */
  private static final List<String> UNPRIVILEGED =
      new UnixSystem().getUid() == 0
          ? List.of("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
          : List.of();

  @TempDir static Path directory;
  private static Path tarball;
  private static Path home;

  @BeforeAll
  static void unpack() throws Exception {
    tarball = only(Cluster.HOME.resolve("distribution/target"), "heddle-*.tar.gz");
    Path parent = Files.createDirectory(directory.resolve("with space"));
    run("tar", "xzf", tarball.toString(), "-C", parent.toString());
    home = Files.createSymbolicLink(directory.resolve("current"), only(parent, "heddle-*"));
    run("chmod", "-R", "a-w", parent.toString());
    List<String> check = new ArrayList<>(UNPRIVILEGED);
    check.addAll(List.of("bash", "-c", "! touch \"$0\"/jars/new", home.toString()));
    run(check.toArray(new String[0]));
  }

  @AfterAll
  static void allowDeletion() throws Exception {
    run("chmod", "-R", "u+w", directory.toString());
  }

  @Test
  void itIsSmallAndRunsItsExampleOnYarn() throws IOException {
    assertThat(Files.size(tarball)).isLessThan(80_000_000);
    assertThat(home.resolve("conf/spark-defaults.conf.template")).exists();
    assertThat(home.resolve("jars").toFile().list())
        .noneMatch(name -> name.matches(".*(minicluster|junit|spark-(core|launcher)).*"));

    assertThat(
            fromTarball(Submit.cluster())
                .jar(only(home.resolve("examples/jars"), "*.jar"))
                .run("dev.heddle.examples.WordCount", home.resolve("LICENSE").toUri().toString())
                .succeeded())
        .anyMatch(line -> line.contains("the"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2.12", "2.13"})
  void itRunsItsScalaExamples(String scala) throws IOException {
    assertThat(
            fromTarball(Submit.local())
                .jar(only(home.resolve("examples/scala"), "*_" + scala + "-*.jar"))
                .run("dev.heddle.scalaexamples.Pi", "2")
                .succeeded())
        .singleElement()
        .asString()
        .startsWith("Pi is roughly 3.14");
  }

  @Tag("slow")
  @Test
  void sparksLauncherStartsAJob() throws Exception {
    Process process =
        launcher().setMainClass(Programs.Ending.class.getName()).addAppArgs("return").launch();

    assertThat(new String(process.getInputStream().readAllBytes()))
        .contains("Submitted application", "sum 6");
    assertThat(process.waitFor()).isZero();
  }

  @Test
  @Tag("slow")
  void theLastIdThatAirflowReadsIsTheApplicationsOwn() throws Exception {
    Process process =
        launcher()
            .setDeployMode("cluster")
            .setMainClass(Programs.Echo.class.getName())
            .addAppArgs("application_1_0001")
            .launch();

    String output = new String(process.getInputStream().readAllBytes());
    assertThat(
            Pattern.compile("application[0-9_]+").matcher(output).results().map(MatchResult::group))
        .contains("application_1_0001")
        .last()
        .isEqualTo(new Result(0, "", output).applicationId());
    assertThat(process.waitFor()).isZero();
  }

  @Test
  @Tag("slow")
  void aUsersFirstRunLeavesSharedClassesForTheNext() throws Exception {
    Path user = Files.createDirectory(directory.resolve("a user"));
    Function<Submit, Submit> asUser =
        submit ->
            fromTarball(submit)
                .environment("HEDDLE_SHARE_CLASSES", "")
                .environment("XDG_CACHE_HOME", user);
    asUser.apply(Submit.plain()).flags("--version").run().succeeded();
    File classes = user.resolve("heddle/classes").toFile();
    await()
        .atMost(Running.PATIENCE)
        .until(() -> classes.isDirectory() && String.join("/", classes.list()).matches("\\d+"));

    // -Xshare:on turns an archive that does not match into a failure to start.
    for (ScalaVersion scala : ScalaVersion.values()) {
      assertThat(
              asUser
                  .apply(Submit.client())
                  .conf("spark.heddle.scalaVersion", scala)
                  .flags("--driver-java-options", "-Xshare:on")
                  .conf("spark.executor.extraJavaOptions", "-Xshare:on")
                  .run(Programs.Probe.class, "option:-XX:SharedArchiveFile")
                  .succeeded())
          .satisfiesExactly(
              driver ->
                  assertThat(driver)
                      .contains(classes.toString())
                      .endsWith(RuntimeLayout.localClasses(scala)),
              task -> assertThat(task).endsWith(RuntimeLayout.containerClasses(scala)));
    }
  }

  private static Submit fromTarball(Submit submit) {
    return submit
        .under(UNPRIVILEGED)
        .script(home.resolve("bin/spark-submit"))
        .environment("HEDDLE_SHARE_CLASSES", false)
        .environment("SPARK_HOME", "/absent/spark");
  }

  private static SparkLauncher launcher() {
    return new SparkLauncher(
            Map.of(
                "HADOOP_CONF_DIR", Cluster.get().configurationDirectory().toString(),
                "SPARK_LOCAL_IP", "127.0.0.1",
                "HEDDLE_SHARE_CLASSES", "false"))
        .setSparkHome(home.toString())
        .setMaster("yarn")
        .setAppResource(Jars.ofTestClasses().toString())
        .redirectError();
  }

  private static Path only(Path parent, String glob) throws IOException {
    try (DirectoryStream<Path> matches = Files.newDirectoryStream(parent, glob)) {
      return matches.iterator().next();
    }
  }

  private static void run(String... command) throws Exception {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes());
    assertThat(process.waitFor()).as(output).isZero();
  }
}
