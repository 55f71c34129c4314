package dev.heddle.integration.submit;

import static dev.heddle.integration.api.Release.SPARK_3;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** spark-submit --compare, with a real Spark. The comparison module tests what counts as equal. */
class CompareIT {
  private static final String START =
      """
      boolean onHeddle = jarOf(SparkContext.class).startsWith("heddle");
      JavaSparkContext context = new JavaSparkContext(new SparkConf());
      """;

  @TempDir Path directory;

  private Submit compare(Submit submit, Path home, String statements) throws IOException {
    return submit
        .flags("--compare")
        .conf("spark.ui.enabled", false)
        .environment("SPARK_HOME", home)
        .environment("SPARK_SUBMIT_OPTS", "-Djava.io.tmpdir=" + directory)
        .from(directory)
        .jar(new Homes(directory).job(START + statements + "context.stop();"));
  }

  private Submit compare(String statements) throws IOException {
    return compare(Submit.local(), SPARK_3.home(), statements);
  }

  @Test
  void equalOutputsAreTheSame() throws IOException {
    Result result =
        compare(
                """
                class Sale implements java.io.Serializable { double amount; }
                JavaRDD<Double> sums = context.parallelize(
                    onHeddle ? List.of(0.1 + 0.2, 7.5) : List.of(7.5, 0.3), onHeddle ? 2 : 1);
                sums.saveAsTextFile(arguments[0].substring("--to=".length()) + "/text");
                sums.map(sum -> { Sale sale = new Sale(); sale.amount = sum; return sale; })
                    .saveAsObjectFile(context.getConf().get("spark.sales"));
                System.out.println(arguments[0]);
                """)
            .conf("spark.sales", "file://{out}-sales")
            .run("Job", "--to={out}");
    assertThat(result.succeeded())
        .startsWith(
            "same",
            "Spark wrote 4 rows in 2 files.",
            "Heddle wrote 4 rows in 4 files.",
            "Equal only within the tolerance: 2 rows",
            "Order of rows: different (judged by rounded numbers), which does not count",
            "Standard output: same")
        .anyMatch(line -> line.matches("Spark +[\\d.]+ s +none \\(local\\)"));
    assertThat(result.stderr())
        .startsWith("The job runs twice. Tables, databases")
        .contains("into file:" + directory + "/heddle-compare/");
  }

  @Tag("slow")
  @Test
  void oneChangedRowInAMillionIsShown() throws IOException {
    Result result =
        compare(
                """
                context.parallelize(List.of(0, 1, 2, 3), 4)
                    .flatMap(part -> java.util.stream.IntStream.range(part * 250_000, (part + 1) * 250_000).iterator())
                    .map(id -> id + "," + (onHeddle && id == 765_432 ? 0.5 : id / 8.0))
                    .saveAsTextFile(arguments[0]);
                """)
            .run("Job", "{out}");
    result.failedWith(2);
    assertThat(result.stdout().lines())
        .startsWith(
            "different",
            "Rows only on Spark: 1",
            "  {out}/part-*: 765432,95679.0",
            "Rows only on Heddle: 1",
            "  {out}/part-*: 765432,0.5",
            "Spark wrote 1,000,000 rows in 4 files.");
  }

  @Tag("slow")
  @Test
  void aRunThatFailsIsNeverTheSame() throws IOException {
    Result result =
        compare(
                """
                context.parallelize(List.of(1)).saveAsTextFile(arguments[0]);
                if (onHeddle) throw new IllegalStateException("after the output");
                """)
            .run("Job", "{out}");
    result.failedWith(3);
    assertThat(result.stdout())
        .startsWith("failed\nHeddle's run exited with status 1.")
        .contains("after the output");
  }

  @Test
  void nothingRunsWithoutThePlaceholderOrEitherEngine() throws IOException {
    assertThat(compare("").run("Job", "/data/out").failedWith(1))
        .contains("Write {out} in place of that path", "--writes-no-files");
    assertThat(compare("").environment("SPARK_HOME", "").run("Job", "{out}").failedWith(1))
        .contains("there is no Spark home");
    assertThat(
            compare("").flags("--master", "spark://127.0.0.1:1").run("Job", "{out}").failedWith(1))
        .contains("nothing was run or compared", "spark.master");
    assertThat(directory.resolve("heddle-compare")).doesNotExist();
  }

  @Tag("slow")
  @Test
  void sparkReadsItsOwnEnvironmentFile() throws IOException {
    Homes homes = new Homes(directory);
    Path home = homes.copy(SPARK_3);
    Files.writeString(home.resolve("conf/spark-env.sh"), "SITE=1\n");
    Path script = Files.createDirectory(home.resolve("bin")).resolve("spark-submit");
    Files.writeString(script, "#!/bin/sh\necho \"[$SPARK_ENV_LOADED$SPARK_CONF_DIR]\"\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    Submit submit = Submit.local().environment("SPARK_CONF_DIR", "").flags("--writes-no-files");
    Result result = compare(submit, home, "").run("Job");
    result.failedWith(2);
    assertThat(result.stdout()).contains("Spark:  []");
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(Release.class)
  void whatSqlWritesIsRead(Release release) throws IOException {
    Result result =
        compare(
                Submit.local(),
                release.home(),
                """
                SparkSession session = SparkSession.builder().getOrCreate();
                Dataset<Row> rows = session.range(0, 100, 1, onHeddle ? 3 : 2).selectExpr(
                    "id % 2 as half", "id / 7 as ratio", "cast(id / 3 as float) as small",
                    "cast(id as decimal(30, 2)) as amount", "timestamp_millis(id) as time",
                    "date_from_unix_date(cast(id as int)) as day", "if(id < 5, null, '') as name");
                rows.write().option("header", true).csv(arguments[0] + "/csv");
                rows = rows.selectExpr("*", "map(name is null, array(struct(ratio, name))) as nested");
                for (String format : List.of("parquet", "orc")) {
                  rows.write().partitionBy("half").format(format).save(arguments[0] + "/" + format);
                }
                context.parallelize(List.of(1, 2, 3), 1).groupBy(number -> number % 2)
                    .saveAsObjectFile(arguments[0] + "/groups");
                """)
            .run("Job", "{out}");
    assertThat(result.succeeded()).startsWith("same", "Spark wrote 304 rows in 11 files.");
  }

  @Tag("slow")
  @Test
  void anUntestedReleaseStillLendsItsReaders() throws IOException {
    Path home = new Homes(directory).relabelled("spark-", "3.4.1");
    Files.copy(
        SPARK_3.home().resolve("bin/spark-submit"),
        Files.createDirectory(home.resolve("bin")).resolve("spark-submit"),
        StandardCopyOption.COPY_ATTRIBUTES);
    Result result =
        compare(
                Submit.local(),
                home,
                """
                var type = org.apache.parquet.schema.MessageTypeParser.parseMessageType("message m { required int32 id; }");
                try (var writer = org.apache.parquet.hadoop.example.ExampleParquetWriter
                    .builder(new org.apache.hadoop.fs.Path(arguments[0], "ids.parquet")).withType(type).build()) {
                  writer.write(new org.apache.parquet.example.data.simple.SimpleGroup(type).append("id", 1));
                }
                var columns = org.apache.orc.TypeDescription.fromString("struct<id:int>");
                try (var writer = org.apache.orc.OrcFile.createWriter(
                    new org.apache.hadoop.fs.Path(arguments[0], "ids.orc"),
                    org.apache.orc.OrcFile.writerOptions(context.hadoopConfiguration()).setSchema(columns))) {
                  var batch = columns.createRowBatch();
                  batch.size = 2;
                  writer.addRowBatch(batch);
                }
                """)
            .run("Job", "{out}");
    assertThat(result.succeeded()).startsWith("same", "Spark wrote 3 rows in 2 files.");
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"CLIENT", "CLUSTER"})
  void yarnTellsTheMemoryAndTheDriversOutput(Submit.Mode mode) throws IOException {
    Result result =
        compare(
                onYarn(mode),
                SPARK_3.home(),
                """
                context.parallelize(List.of(1, 2), 2).saveAsTextFile(arguments[0]);
                System.out.println(onHeddle);
                """)
            .run("Job", "{out}");
    assertThat(result.succeeded())
        .startsWith("same")
        .containsSequence("  Spark:  false", "  Heddle: true")
        .filteredOn(line -> line.matches("(Spark|Heddle) +[\\d.]+ s +[1-9][\\d,]* MiB-seconds"))
        .hasSize(2);
    assertThat(result.stderr()).contains("into hdfs://");
  }

  @Tag("slow")
  @Test
  void ctrlCStopsTheRunAndItsApplication() throws Exception {
    try (YarnClient yarn = Cluster.get().yarn();
        Running running =
            compare(onYarn(Submit.Mode.CLUSTER), SPARK_3.home(), "Thread.currentThread().join();")
                .flags("--writes-no-files", "--name", "endless")
                .start("Job")) {
      await().atMost(Running.PATIENCE).until(() -> endless(yarn).findAny().isPresent());
      List<ProcessHandle> children = running.handle().children().toList();
      assertThat(running.signal("INT").result().failedWith(130)).doesNotContain("Running on Spark");
      assertThat(children).isNotEmpty();
      // The launcher ended long ago, but counts as alive until its orphaned entry is reaped.
      await()
          .atMost(Running.PATIENCE)
          .until(() -> children.stream().noneMatch(ProcessHandle::isAlive));
      assertThat(endless(yarn)).isEmpty();
    }
  }

  private static Stream<ApplicationReport> endless(YarnClient yarn) throws Exception {
    return yarn.getApplications(EnumSet.of(YarnApplicationState.RUNNING)).stream()
        .filter(report -> report.getName().equals("endless"));
  }

  private static Submit onYarn(Submit.Mode mode) {
    return Submit.in(mode)
        .flags("--num-executors", 1, "--executor-memory", "512m", "--driver-memory", "512m")
        .conf("spark.yarn.jars", "local:" + SPARK_3.home().resolve("jars") + "/*");
  }
}
