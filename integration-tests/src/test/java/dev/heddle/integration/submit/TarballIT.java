package dev.heddle.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Jars;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.launcher.SparkLauncher;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tarball, unpacked under a name with a space and reached through a link. */
class TarballIT {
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
  }

  @AfterAll
  static void allowDeletion() throws Exception {
    run("chmod", "-R", "u+w", directory.toString());
  }

  @Test
  void itIsSmallAndRunsItsExampleOnYarn() throws IOException {
    assertThat(Files.size(tarball)).isLessThan(70_000_000);
    assertThat(home.resolve("conf/spark-defaults.conf.template")).exists();
    assertThat(home.resolve("jars").toFile().list())
        .noneMatch(name -> name.matches(".*(minicluster|junit|spark-(core|launcher)).*"));

    assertThat(
            Submit.cluster()
                .script(home.resolve("bin/spark-submit"))
                .environment("SPARK_HOME", "/absent/spark")
                .jar(only(home.resolve("examples/jars"), "*.jar"))
                .run("dev.heddle.examples.WordCount", home.resolve("LICENSE").toUri().toString())
                .succeeded())
        .anyMatch(line -> line.contains("the"));
  }

  @Test
  void sparksLauncherStartsAJob() throws Exception {
    Process process =
        new SparkLauncher(
                Map.of(
                    "HADOOP_CONF_DIR",
                    Cluster.get().configurationDirectory().toString(),
                    "SPARK_LOCAL_IP",
                    "127.0.0.1"))
            .setSparkHome(home.toString())
            .setMaster("yarn")
            .setAppResource(Jars.ofTestClasses().toString())
            .setMainClass(Programs.Ending.class.getName())
            .addAppArgs("return")
            .redirectError()
            .launch();

    assertThat(new String(process.getInputStream().readAllBytes()))
        .contains("Submitted application", "sum 6");
    assertThat(process.waitFor()).isZero();
  }

  @Test
  @Tag("slow")
  void anUnpackedHomeCanMakeItsOwnSharedClasses() throws Exception {
    Path parent = Files.createDirectory(directory.resolve("a writable one"));
    run("tar", "xzf", tarball.toString(), "-C", parent.toString());
    Path writable = only(parent, "heddle-*");
    run(writable.resolve("bin/share-classes").toString());

    Submit.client()
        .script(writable.resolve("bin/spark-submit"))
        .flags("--driver-java-options", "-Xshare:on")
        .conf("spark.executor.extraJavaOptions", "-Xshare:on")
        .run(Programs.Ending.class, "return")
        .succeeded();
    assertThat(writable.resolve("jars/local.jsa")).exists();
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
