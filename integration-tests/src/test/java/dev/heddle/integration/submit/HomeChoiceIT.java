package dev.heddle.integration.submit;

import static dev.heddle.integration.api.Release.SPARK_3;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Jars;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When an application borrows from the Spark home, and what it is told if it cannot. */
class HomeChoiceIT {
  private static final String SETTING = "spark.heddle.sparkLibraries";
  private static final String CONTEXT = "new JavaSparkContext(new SparkConf()).stop();";
  private static final String SESSION =
      "SparkSession.builder().getOrCreate().sparkContext().stop();";
  private static final String QUERY = "SparkSession.builder().getOrCreate().range(1).count();";
  private static final String JODA = "System.out.println(jarOf(org.joda.time.DateTime.class));";

  @TempDir Path directory;
  private Homes homes;

  @BeforeEach
  void prepare() {
    homes = new Homes(directory);
  }

  private static Submit beside(Path home) {
    return Submit.local().environment("SPARK_HOME", home);
  }

  /** What a dry run says is borrowed. */
  private static String borrowed(Submit submit, Path jar, String... arguments) {
    String start = "Borrowed from it: ";
    return submit.flags("--dry-run").jar(jar).run("Job", arguments).succeeded().stream()
        .filter(line -> line.startsWith(start))
        .findFirst()
        .orElseThrow()
        .substring(start.length());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "nothing   | " + CONTEXT,
        "nothing   | " + SESSION,
        "nothing   | new org.apache.hadoop.io.Text(org.slf4j.Logger.ROOT_LOGGER_NAME);",
        "nothing   | new org.apache.commons.math3.util.Pair<>(1, 2);",
        "libraries | " + QUERY,
        "libraries | SparkSession.active().read().textFile(\"in\").rdd();",
        "libraries | " + JODA,
        "third party jars | new com.fasterxml.jackson.databind.ObjectMapper();",
        "libraries | Class.forName(\"org.apache.parquet.Version\");"
      })
  void theCodeChooses(String expected, String statements) throws IOException {
    assertThat(borrowed(beside(SPARK_3.home()), homes.job(statements))).isEqualTo(expected);
  }

  @Test
  void settingsChooseOnlyWhereTheProgramMeetsThem() throws IOException {
    Path context = homes.job(CONTEXT);
    Path home = SPARK_3.home();
    String extensions = "spark.sql.extensions";

    assertThat(borrowed(beside(home).conf(extensions, "a.b.C"), context)).isEqualTo("nothing");
    Submit forced = beside(home).conf("spark.heddle.engine", "heddle");
    assertThat(borrowed(forced.conf(extensions, "a.b.C"), homes.job(SESSION)))
        .isEqualTo("libraries");
    String listener = "org.apache.spark.scheduler.StatsReportListener";
    assertThat(borrowed(beside(home).conf("spark.extraListeners", listener), context))
        .isEqualTo("libraries");
    assertThat(borrowed(beside(home).conf(SETTING, true), context)).isEqualTo("libraries");
    assertThat(
            borrowed(
                beside(home).conf(SETTING, false),
                homes.job("Class.forName(\"org.joda.time.DateTime\");")))
        .isEqualTo("nothing");
  }

  @Tag("slow")
  @Test
  void aJobThatIsLoadedByNameChoosesToo() throws IOException {
    String dispatcher =
        "public class Job { public static void main(String[] arguments) { java.util.ServiceLoader.load(Runnable.class); } }";
    String report =
        "package com.example; public class Report implements Runnable { public void run() { org.apache.spark.sql.%s } }";
    Path jar =
        Jars.compile(
            directory.resolve("dispatcher.jar"),
            Map.of("Job", dispatcher, "com.example.Report", report.formatted(QUERY)),
            "-cp",
            Homes.classPath());
    Path services = Files.createDirectories(directory.resolve("plugin/META-INF/services"));
    Files.writeString(services.resolve("java.lang.Runnable"), "# Jobs\ncom.example.Report # SQL\n");
    Path plugin = Jars.pack(directory.resolve("plugin"), directory.resolve("plugin.jar"));
    Path home = SPARK_3.home();

    assertThat(borrowed(beside(home), jar)).isEqualTo("nothing");
    assertThat(borrowed(beside(home), jar, "--job=com.example.Report")).isEqualTo("libraries");
    assertThat(borrowed(beside(home).conf("spark.example.job", "com.example.Report"), jar))
        .isEqualTo("libraries");
    assertThat(borrowed(beside(home).flags("--jars", plugin), jar)).isEqualTo("libraries");
  }

  @Test
  void aLibraryThatHeddleHasTooComesInTheHomesVersion() throws IOException {
    Path job =
        homes.job("System.out.println(jarOf(com.fasterxml.jackson.databind.ObjectMapper.class));");
    Result result = beside(SPARK_3.home()).jar(job).run("Job");

    assertThat(SPARK_3.home().resolve("jars").resolve(result.succeeded().get(0))).exists();
    assertThat(result.stderr()).isEmpty();
  }

  @Tag("slow")
  @Test
  void aConnectorInTheHomeIsFoundByItsScheme() throws IOException {
    Path home = homes.copy(SPARK_3);
    Path job = homes.job(CONTEXT);
    assertThat(borrowed(beside(home), job, "s3a://bucket/in")).isEqualTo("nothing");

    Jars.compile(
        home.resolve("jars/connector.jar"),
        Map.of("S3AFileSystem", "package org.apache.hadoop.fs.s3a; class S3AFileSystem {}"));
    assertThat(borrowed(beside(home), job, "s3a://bucket/in")).isEqualTo("libraries");
    assertThat(borrowed(beside(home), job, "hdfs://cluster/in")).isEqualTo("nothing");
  }

  @Tag("slow")
  @Test
  void aDriverInTheHomeServesJdbc() throws IOException {
    Path home = homes.copy(SPARK_3);
    Path services = Files.createDirectories(directory.resolve("driver/META-INF/services"));
    Files.writeString(services.resolve("java.sql.Driver"), "a.Driver");
    Path driver = Jars.pack(directory.resolve("driver"), home.resolve("jars/driver.jar"));
    Path job = homes.job("java.sql.DriverManager.getConnection(arguments[0]);");

    assertThat(borrowed(beside(home), job)).isEqualTo("libraries");
    assertThat(borrowed(beside(home).flags("--jars", driver), job)).isEqualTo("nothing");
  }

  @Test
  void withoutAHomeTheErrorGivesTheRemedy() throws IOException {
    assertThat(Submit.local().jar(homes.job(QUERY)).run("Job").failedWith(1))
        .contains("(Spark SQL)", "There is no Spark home", "Set SPARK_HOME");
    assertThat(Submit.local().conf(SETTING, true).jar(homes.job("")).run("Job").failedWith(1))
        .contains("there is no Spark home")
        .hasLineCount(1);
  }

  @Test
  void anotherReleaseLendsOnlyItsThirdPartyJars() throws IOException {
    Path home = homes.relabelled("spark-", "3.4.1");
    Result result = beside(home).jar(homes.job(JODA)).run("Job");

    assertThat(result.succeeded().get(0)).startsWith("joda-time-");
    assertThat(result.stderr())
        .contains("Warning: The Spark home in " + home + " is Spark 3.4.1 with Scala 2.12");
    assertThat(beside(home).jar(homes.job(QUERY)).run("Job").failedWith(1))
        .contains("(Spark SQL)", "only the libraries of Spark 3.5");
  }

  @Test
  void aHomeOfMixedReleasesIsNotUsedForSql() throws IOException {
    Submit forced = beside(homes.relabelled("spark-sql_", "3.5.0")).conf(SETTING, true);

    assertThat(forced.jar(homes.job("")).run("Job").failedWith(1))
        .contains("holds spark-sql_2.12-3.5.0.jar")
        .hasLineCount(1);
  }

  @Test
  void aVendorsBuildThatCallsWhatHeddleLacksIsNotUsedForSql() throws IOException {
    Path home = homes.copy(Release.SPARK_3);
    String source =
        "package org.apache.spark.sql.avro; public class Vendor { Object of(org.apache.spark.SparkContext context) { return context.taskScheduler(); } }";
    Jars.compile(
        home.resolve("jars/spark-avro_2.12-3.5.9.jar"),
        Map.of("org.apache.spark.sql.avro.Vendor", source),
        "-cp",
        Homes.classPath());

    assertThat(beside(home).jar(homes.job(QUERY)).run("Job").failedWith(1))
        .contains("whose libraries call what Heddle lacks")
        .contains("SparkContext.taskScheduler() in org.apache.spark.sql.avro.Vendor");
  }

  @Test
  @Tag("slow")
  void jarsInHdfsAreFetchedToChoose() throws IOException {
    String remote = DependenciesIT.upload(homes.job(JODA));
    Submit cluster = Submit.cluster().environment("SPARK_HOME", SPARK_3.home());
    assertThat(cluster.flags("--class", "Job", remote).run().succeeded().get(0)).startsWith("joda");

    Path caller =
        Jars.compile(
            directory.resolve("caller.jar"),
            Map.of(
                "Caller",
                "public class Caller { public static void main(String[] all) throws Exception { Job.main(all); } }"),
            "-cp",
            homes.job("").toString());
    Submit client = Submit.client().environment("SPARK_HOME", SPARK_3.home());
    assertThat(client.flags("--jars", remote).jar(caller).run("Caller").succeeded().get(0))
        .startsWith("joda");
  }
}
