package dev.heddle.integration.submit;

import static dev.heddle.integration.api.Release.SPARK_3;
import static dev.heddle.integration.api.Release.SPARK_4;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import dev.heddle.integration.harness.Submit.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Which Scala version an application runs with, and what it is told if none fits. */
class ScalaChoiceIT {
  private static final String SETTING = "spark.heddle.scalaVersion";
  private static final String MAIN = "dev.heddle.scalaprograms.choice.ShowVersions";

  // Spark's version, then Scala's on the driver and in a task.
  private static final String OLDER = "3.5 2.12 2.12";
  private static final String NEWER = "4.3 2.13 2.13";

  @TempDir Path directory;
  private ScalaJars jars;

  @BeforeEach
  void prepare() {
    jars = new ScalaJars(directory);
  }

  private static String printed(Result result) {
    return String.join("\n", result.succeeded());
  }

  /** The version that a dry run reports, which starts no driver. */
  private static String chosen(Submit submit, Path jar, String main) {
    return submit.flags("--dry-run").jar(jar).run(main).succeeded().stream()
        .filter(line -> line.contains(SETTING))
        .findFirst()
        .orElseThrow()
        .split(" +")[3];
  }

  private Path home(String scala) throws IOException {
    Path home = directory.resolve("spark-" + scala);
    Files.createFile(
        Files.createDirectories(home.resolve("jars"))
            .resolve(
                "spark-core_" + scala + "-" + ScalaVersion.parse(scala).sparkRelease() + ".jar"));
    return home;
  }

  @Test
  void aJarsOwnVersionWinsOverTheHomes() throws IOException {
    Submit besideSpark4 = Submit.local().environment("SPARK_HOME", home("2.13"));
    Submit besideSpark3 = Submit.local().environment("SPARK_HOME", home("2.12"));
    assertThat(printed(besideSpark4.jar(SPARK_3.scalaPrograms()).run(MAIN))).isEqualTo(OLDER);
    assertThat(printed(besideSpark3.jar(SPARK_4.scalaPrograms()).run(MAIN))).isEqualTo(NEWER);
  }

  @Test
  void aJavaJarFollowsTheSettingAndThenTheHome() throws IOException {
    Path jar =
        jars.java(
            SPARK_3,
            "System.out.println(new scala.Tuple2<>(1, scala.util.Properties.versionString()));");
    Path spark3 = home("2.12");
    Path spark4 = home("2.13");

    assertThat(chosen(Submit.local(), jar, "Job")).isEqualTo("2.13");
    assertThat(chosen(Submit.local().environment("SPARK_HOME", Cluster.HOME), jar, "Job"))
        .isEqualTo("2.13");
    Submit named = Submit.local().conf("spark.heddle.sparkHome", spark3);
    assertThat(chosen(named.environment("SPARK_HOME", spark4), jar, "Job")).isEqualTo("2.12");
    Submit set = Submit.local().conf(SETTING, "2.13");
    assertThat(chosen(set.environment("SPARK_HOME", spark3), jar, "Job")).isEqualTo("2.13");
    assertThat(printed(Submit.local().environment("SPARK_HOME", spark3).jar(jar).run("Job")))
        .contains("version 2.12.");
    assertThat(printed(Submit.plain().environment("SPARK_HOME", spark3).flags("--version").run()))
        .contains("Spark version 3.5.", "Scala version 2.12.");
    assertThat(
            Submit.local()
                .conf("spark.heddle.sparkHome", directory)
                .jar(jar)
                .run("Job")
                .failedWith(1))
        .contains("spark.heddle.sparkHome is '" + directory, "holds no Spark");
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SPARK_3 | ((org.apache.spark.scheduler.StageInfo) null).parentIds();",
        "SPARK_4 | ((org.apache.spark.scheduler.StageInfo) null).parentIds();",
        "SPARK_3 | scala.Predef.wrapRefArray(arguments);",
        "SPARK_4 | scala.jdk.javaapi.CollectionConverters.class.getName();"
      })
  void aJavaJarsReferencesShowAVersion(Release release, String code) throws IOException {
    Path otherHome = home(release == SPARK_3 ? "2.13" : "2.12");
    assertThat(
            chosen(
                Submit.local().environment("SPARK_HOME", otherHome),
                jars.java(release, code),
                "Job"))
        .isEqualTo(release == SPARK_3 ? "2.12" : "2.13");
  }

  @Test
  @Tag("slow")
  void librariesShowAVersionUnlessTheProgramDoes() throws IOException {
    Path plain = jars.java(SPARK_4, "");
    Path library = jars.library(SPARK_3);
    assertThat(chosen(Submit.local().flags("--jars", library), plain, "Job")).isEqualTo("2.12");
    assertThat(chosen(Submit.local(), jars.merge(plain, ScalaJars.scala212Library()), "Job"))
        .isEqualTo("2.12");
    assertThat(
            printed(Submit.local().flags("--jars", library).jar(SPARK_4.scalaPrograms()).run(MAIN)))
        .as("with a library that it does not use")
        .isEqualTo(NEWER);
    Path fat = jars.merge(ScalaJars.scala212Library(), SPARK_4.scalaPrograms());
    assertThat(printed(Submit.local().jar(fat).run(MAIN))).isEqualTo(NEWER);
  }

  @Test
  @Tag("slow")
  void scala3RunsAs213AndScala211IsRefused() throws IOException {
    Submit besideSpark3 = Submit.local().environment("SPARK_HOME", home("2.12"));
    assertThat(chosen(besideSpark3, jars.marked("TASTY", 52), "Job")).isEqualTo("2.13");
    assertThat(Submit.local().jar(jars.marked("ScalaSig", 50)).run("Job").failedWith(1))
        .contains("compiled for Scala 2.11", "Rebuild it")
        .hasLineCount(1);
  }

  @Test
  void aMismatchIsOneMessage() throws IOException {
    Path program = jars.program(SPARK_3);
    Path library = jars.library(SPARK_4);
    assertThat(Submit.local().flags("--jars", library).jar(program).run(MAIN).failedWith(1))
        .startsWith("Error: " + library.getFileName() + " was compiled for Scala 2.13")
        .contains("but " + program.getFileName() + " for Scala 2.12")
        .hasLineCount(1);
    assertThat(Submit.local().conf(SETTING, "2.13").jar(program).run(MAIN).failedWith(1))
        .contains("compiled for Scala 2.12", SETTING + " is 2.13. Remove that setting")
        .hasLineCount(1);
  }

  @Test
  @Tag("slow")
  void aMismatchThatTheJarsDoNotShowIsExplained() throws IOException {
    Path jar = jars.java(SPARK_3, "scala.Predef.wrapRefArray(arguments);");
    assertThat(Submit.local().conf(SETTING, "2.13").jar(jar).run("Job").failedWith(1))
        .startsWith("Error: Job needs scala.Predef.wrapRefArray(")
        .contains("add --conf " + SETTING + "=2.12");
    Path late =
        jars.java(
            SPARK_4,
            "new org.apache.spark.SparkContext(new org.apache.spark.SparkConf().set(\"%s\", \"2.12\"));"
                .formatted(SETTING));
    assertThat(Submit.local().jar(late).run("Job").failedWith(1))
        .contains("already runs with Scala 2.13");
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void aProgramBringsTheScalaModulesThatItNeeds(Release release) throws IOException {
    String main = "dev.heddle.scalaprograms.choice.UseReflection";
    Path jar = jars.copy(release, "choice/UseReflection");
    Path reflect = ScalaJars.ofSpark(release, "scala-reflect");
    assertThat(Submit.local().jar(jar).run(main).stderr())
        .contains("(scala-reflect), which Heddle with Scala", "--jars or --packages");
    assertThat(printed(Submit.local().flags("--jars", reflect).jar(jar).run(main)))
        .endsWith("List[Int]");
    assertThat(Submit.plain().flags("--check", jar).run().stdout())
        .contains("(scala-reflect), which");
    assertThat(Submit.plain().flags("--check", jars.merge(jar, reflect)).run().status()).isZero();
  }

  @Test
  void checkJudgesEachJarUnderItsOwnVersion() throws IOException {
    Path older = jars.copy(SPARK_3, "choice/ShowVersions", "choice/Versions");
    Path newer = jars.copy(SPARK_4, "choice/ShowVersions", "choice/Versions");
    Submit.plain().flags("--check", older, newer).run().succeeded();
    Result forced = Submit.plain().conf(SETTING, "2.13").flags("--check", older).run();
    forced.failedWith(1);
    assertThat(forced.stdout()).contains("compiled for Scala 2.12", SETTING + " is 2.13");
  }

  @Tag("slow")
  @Test
  void theDriversContainerChoosesForAJarInHdfs() throws IOException {
    assertThat(printed(run(Submit.cluster(), upload(SPARK_3)))).isEqualTo(OLDER);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "CLIENT, SPARK_3, file",
    "CLUSTER, SPARK_3, file",
    "CLIENT, SPARK_3, hdfs",
    "CLIENT, SPARK_4, hdfs",
    "CLUSTER, SPARK_4, hdfs",
    "CLIENT, SPARK_3, local",
    "CLUSTER, SPARK_3, local"
  })
  void everyJvmHasTheJarsVersion(Mode mode, Release release, String scheme) throws IOException {
    String jar = scheme.equals("hdfs") ? upload(release) : scheme + ":" + release.scalaPrograms();
    Path otherHome = home(release == SPARK_3 ? "2.13" : "2.12");
    assertThat(printed(run(Submit.in(mode).environment("SPARK_HOME", otherHome), jar)))
        .isEqualTo(release == SPARK_3 ? OLDER : NEWER);
  }

  @Test
  @Tag("slow")
  void aJarThatOnlyTheNodesHaveChoosesToo() {
    Submit submit =
        Submit.cluster()
            .conf("spark.yarn.config.gatewayPath", "/only-on-nodes")
            .conf("spark.yarn.config.replacementPath", SPARK_3.scalaPrograms().getParent());
    assertThat(printed(run(submit, "local:/only-on-nodes/scala-programs.jar"))).isEqualTo(OLDER);
  }

  @Test
  @Tag("slow")
  void aFetchedJarIsCheckedBeforeItRuns() throws IOException {
    assertThat(run(Submit.client().conf(SETTING, "2.13"), upload(SPARK_3)).failedWith(1))
        .contains("compiled for Scala 2.12", "Remove that setting")
        .hasLineCount(1);
  }

  private static Result run(Submit submit, String jar) {
    return submit.flags("--class", MAIN, jar).run();
  }

  private String upload(Release release) throws IOException {
    return DependenciesIT.upload(Files.copy(release.scalaPrograms(), directory.resolve("app.jar")));
  }
}
