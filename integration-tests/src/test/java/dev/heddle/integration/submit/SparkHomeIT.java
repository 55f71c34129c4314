package dev.heddle.integration.submit;

import static dev.heddle.integration.api.Release.SPARK_3;
import static dev.heddle.integration.api.Release.SPARK_4;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;
import static org.awaitility.Awaitility.await;

import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import dev.heddle.integration.harness.Submit.Mode;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the JVMs of an application get from the Spark home. */
class SparkHomeIT {
  /** Prints the driver's line and then a task's, which runs under SQL. */
  private static final String VERSIONS =
      """
      SparkSession spark = SparkSession.builder().getOrCreate();
      org.apache.spark.api.java.function.Function<Object, String> describe = any -> String.join(" ",
          jarOf(com.google.common.base.Joiner.class), jarOf(io.netty.buffer.ByteBuf.class),
          jarOf(org.apache.hadoop.fs.Path.class), jarOf(org.apache.parquet.Version.class),
          Job.class.getResource("/hive-site.xml") == null ? "no-hive-site" : "home");
      System.out.println(spark.version() + " " + spark.conf().get("spark.site", "unset"));
      System.out.println(describe.call(0));
      System.out.println(spark.range(1).toJavaRDD().map(describe::call).first());
      spark.stop();
      """;

  @TempDir Path directory;
  private Homes homes;

  @BeforeEach
  void prepare() {
    homes = new Homes(directory);
  }

  private Path configured(Release release) throws IOException {
    Path home = homes.copy(release);
    Files.writeString(home.resolve("conf/spark-defaults.conf"), "spark.site home");
    Files.writeString(home.resolve("conf/spark-env.sh"), "SITE=home");
    Files.writeString(home.resolve("conf/hive-site.xml"), "<configuration/>");
    return home;
  }

  private static Submit beside(Path home, Submit submit) {
    return submit.environment("SPARK_HOME", home).environment("SPARK_CONF_DIR", "");
  }

  @Tag("slow")
  @Test
  void aClusterModeDriverAndItsExecutorsHaveTheHomesJarsAndConfiguration() throws IOException {
    everyJvmHasTheHomesJarsAndConfiguration(Mode.CLUSTER, SPARK_3);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"LOCAL, SPARK_3", "CLIENT, SPARK_4"})
  void everyJvmHasTheHomesJarsAndConfiguration(Mode mode, Release release) throws IOException {
    Path home = configured(release);
    Result result = beside(home, Submit.in(mode)).jar(homes.job(VERSIONS)).run("Job");

    SparkHome spark = SparkHome.withJarsIn(home.resolve("jars")).orElseThrow();
    List<String> lines = result.succeeded();
    assertThat(lines).hasSize(3).startsWith(spark.release() + " home").endsWith(lines.get(1));
    assertThat(lines.get(1)).endsWith(" home");
    assertThat(spark.jarNames()).contains(lines.get(1).replace(" home", "").split(" "));
    assertThat(result.stderr()).doesNotContain(" INFO ", "SLF4J", "no effect");
  }

  @Test
  void theHomesConfigurationIsReadUnlessAnotherIsNamed() throws IOException {
    Path home = configured(SPARK_3);
    Path job =
        homes.job(
            "System.out.println(System.getenv(\"SITE\") + \" \" + new SparkConf().get(\"spark.site\", null));");

    assertThat(beside(home, Submit.local()).jar(job).run("Job").succeeded())
        .containsExactly("home home");
    assertThat(
            beside(SPARK_4.home(), Submit.local())
                .conf("spark.heddle.sparkHome", home)
                .jar(job)
                .run("Job")
                .succeeded())
        .containsExactly("home home");
    assertThat(
            beside(home, Submit.local())
                .conf("spark.heddle.sparkHome", SPARK_4.home())
                .jar(job)
                .run("Job")
                .succeeded())
        .containsExactly("null null");
    assertThat(Submit.local().environment("SPARK_HOME", home).jar(job).run("Job").succeeded())
        .containsExactly("null null");
  }

  @Test
  @Tag("slow")
  void theHomesLoggingAppliesToItsLibraries() throws IOException {
    Path home = homes.copy(SPARK_3);
    Files.writeString(
        home.resolve("conf/log4j2.properties"),
        """
        rootLogger.level = info
        rootLogger.appenderRef.out.ref = out
        appender.out.type = Console
        appender.out.name = out
        appender.out.layout.type = PatternLayout
        appender.out.layout.pattern = logged by %c%n
        """);

    assertThat(beside(home, Submit.local()).jar(homes.job(VERSIONS)).run("Job").succeeded())
        .anyMatch(line -> line.startsWith("logged by org.apache.spark.sql."));
  }

  @Test
  @Tag("slow")
  void aHomeWithoutHadoopGetsHeddles() throws IOException {
    Path home = homes.copy(SPARK_4);
    try (Stream<Path> jars = Files.list(home.resolve("jars"))) {
      for (Path jar :
          jars.filter(path -> path.getFileName().toString().startsWith("hadoop-")).toList()) {
        Files.delete(jar);
      }
    }

    assertThat(beside(home, Submit.client()).jar(homes.job(VERSIONS)).run("Job").succeeded().get(2))
        .contains("hadoop-common-");
  }

  @Test
  @Tag("slow")
  void containersGetTheJarsThatAnotherReleaseLends() throws IOException {
    Path job =
        homes.job(
            "JavaSparkContext context = new JavaSparkContext(new SparkConf());"
                + "System.out.println(context.version() + context.parallelize(List.of(1))"
                + ".map(one -> jarOf(org.joda.time.DateTime.class)).collect());");

    assertThat(
            beside(homes.relabelled("spark-", "3.4.1"), Submit.cluster())
                .jar(job)
                .run("Job")
                .succeeded()
                .get(0))
        .startsWith("3.4.1[joda-time-");
  }

  @Test
  @Tag("slow")
  void theFirstRunLeavesSharedClassesForEveryJvmOfTheNext() throws IOException {
    Path cache = directory.resolve("a cache");
    Path job = homes.job(VERSIONS);
    sharing(Submit.local(), cache).jar(job).run("Job").succeeded();
    File made = cache.resolve("heddle/homes").toFile();
    await()
        .atMost(Duration.ofMinutes(10))
        .until(() -> made.list((folder, name) -> name.matches("\\w+-\\w+")).length == 1);

    // A JVM logs where each class came from.
    String log = "'-Xlog:class+load:file=" + directory + "/%p.loaded'";
    sharing(Submit.cluster(), cache)
        .environment("SPARK_SUBMIT_OPTS", log)
        .flags("--driver-java-options", log)
        .conf("spark.executor.extraJavaOptions", log)
        .jar(job)
        .run("Job")
        .succeeded();
    File[] logs = directory.toFile().listFiles((folder, name) -> name.endsWith(".loaded"));
    assertThat(logs)
        .hasSize(3)
        .allSatisfy(
            file ->
                assertThat(file)
                    .content()
                    .contains("org.apache.hadoop.fs.Path source: shared objects file"))
        .filteredOn(file -> contentOf(file).contains("SQLConf source: shared objects file"))
        .hasSize(2);
  }

  private static Submit sharing(Submit submit, Path cache) {
    return beside(SPARK_3.home(), submit)
        .environment("HEDDLE_SHARE_CLASSES", "")
        .environment("XDG_CACHE_HOME", cache);
  }
}
