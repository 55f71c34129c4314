package dev.heddle.integration.submit;

import static dev.heddle.integration.api.Release.SPARK_3;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Jars;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A job that Heddle may not run faithfully reaches Spark as if Heddle were not there. */
class HandOverIT {
  private static final String SESSION =
      "SparkSession session = SparkSession.builder().getOrCreate();";
  private static final String QUERY = SESSION + "long result = session.range(7).count();";
  private static final String COUNT =
      "long result = new JavaSparkContext(conf).parallelize(Collections.nCopies(7, 1)).count();";

  /** Prints the result, and whose classes computed it. */
  private static final String END =
      "System.out.println(result + \" \" + jarOf(SparkContext.class).split(\"_\")[0]); System.exit(3);";

  @TempDir Path directory;
  private Homes homes;

  @BeforeEach
  void prepare() {
    homes = new Homes(directory);
  }

  private static Submit beside(Path home) {
    return Submit.local().mayHandOver().environment("SPARK_HOME", home);
  }

  private Path job(String statements) throws IOException {
    return homes.job("SparkConf conf = new SparkConf();" + statements + END);
  }

  /** A home whose spark-submit is this script. */
  private Path homeWith(String script) throws IOException {
    Path home = Files.createTempDirectory(directory, "a home");
    Path file = Files.createDirectory(home.resolve("bin")).resolve("spark-submit");
    Files.writeString(file, "#!/usr/bin/env bash\n" + script);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    return home;
  }

  private static void assertRanOnSpark(Result result, String reason) {
    assertThat(result.failedWith(3).lines().findFirst().orElseThrow())
        .startsWith("Running on Spark: ")
        .contains(reason);
    assertThat(result.stdout().lines()).contains("7 spark-core");
  }

  @Test
  void streamingRunsOnSpark() throws IOException {
    String stream =
        """
        var context = new org.apache.spark.streaming.api.java.JavaStreamingContext(conf, new org.apache.spark.streaming.Duration(100));
        var counts = new java.util.concurrent.LinkedBlockingQueue<Long>();
        context.queueStream(new LinkedList<>(List.of(context.sparkContext().parallelize(Collections.nCopies(7, 1)))))
            .foreachRDD(batch -> counts.put(batch.count()));
        context.start();
        long result = counts.take();
        """;
    assertRanOnSpark(beside(SPARK_3.home()).jar(job(stream)).run("Job"), "(Spark Streaming)");
  }

  @Test
  @Tag("slow")
  void structuredStreamingRunsOnSpark() throws IOException {
    Path input = Files.createDirectory(directory.resolve("input"));
    Files.writeString(input.resolve("lines"), "a\n".repeat(7));
    String stream =
        SESSION
            + "session.readStream().text(arguments[0]).writeStream().format(\"memory\").queryName(\"t\").start().processAllAvailable();"
            + "long result = session.table(\"t\").count();";
    assertRanOnSpark(
        beside(SPARK_3.home()).jar(job(stream)).run("Job", input.toString()),
        "(Structured Streaming)");
  }

  @Test
  @Tag("slow")
  void pythonRunsOnSpark() throws IOException {
    Path script = directory.resolve("job.py");
    Files.writeString(script, "import sys\nprint(sys.argv[1], 'spark-core')\nsys.exit(3)\n");
    assertRanOnSpark(beside(SPARK_3.home()).flags(script, 7).run(), "Python");
  }

  @Test
  @Tag("slow")
  void aPluginRunsOnSpark() throws IOException {
    String source =
        """
        import org.apache.spark.api.plugin.*;
        public class Plugin implements SparkPlugin {
          public DriverPlugin driverPlugin() { System.out.println("plugged in"); return null; }
          public ExecutorPlugin executorPlugin() { return null; }
        }
        """;
    Path plugin =
        Jars.compile(
            directory.resolve("plugin.jar"), Map.of("Plugin", source), "-cp", Homes.classPath());
    Submit submit = beside(SPARK_3.home()).flags("--jars", plugin).conf("spark.plugins", "Plugin");
    Result result = submit.jar(job(COUNT)).run("Job");

    assertRanOnSpark(result, "spark.plugins (from --conf)");
    assertThat(result.stdout()).contains("plugged in");
  }

  @Test
  @Tag("slow")
  void aRefusedSettingInCodeRunsOnSpark() throws IOException {
    Path job = job("conf.set(\"spark.executor.allowSparkContext\", \"true\");" + COUNT);
    assertRanOnSpark(
        beside(SPARK_3.home()).jar(job).run("Job"), "spark.executor.allowSparkContext (from Job)");
  }

  @Test
  @Tag("slow")
  void anUntestedCatalogRunsOnSpark() throws IOException {
    String catalog = "org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog";
    Submit submit = beside(SPARK_3.home()).conf("spark.sql.catalog.other", catalog);
    assertRanOnSpark(submit.jar(job(QUERY)).run("Job"), catalog);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"3.4.1, runs only the libraries of", "3.5.9-vendor-2, a vendor's build"})
  void sqlOfAnotherBuildRunsOnSpark(String release, String reason) throws IOException {
    Path home = homes.withScript(homes.relabelled("spark-", release));
    assertRanOnSpark(beside(home).jar(job(QUERY)).run("Job"), reason);
    assertThat(beside(home).jar(job(COUNT)).run("Job").stdout()).startsWith("7 heddle");
  }

  @ParameterizedTest
  @CsvSource({
    "job.py, Python",
    "job.R, R.",
    "--class a.B spark-shell, shells",
    "--remote sc://host job.jar, Spark Connect",
    "--master k8s://host job.jar, spark.master",
    "--master spark://host:7077 --kill driver-1, only the applications of YARN",
    "--conf spark.task.resource.gpu.amount=1 job.jar, spark.task.resource.gpu.amount",
    "--conf spark.heddle.engine=spark job.jar, spark.heddle.engine is spark"
  })
  void theCommandLineAloneMayDecide(String words, String reason) throws IOException {
    Path home = homeWith("echo \"$*\"; exit 42");
    Result result = beside(home).flags((Object[]) words.split(" ")).run();

    assertThat(result.failedWith(42))
        .startsWith("Running on Spark: ")
        .contains(reason)
        .hasLineCount(1);
    assertThat(result.stdout().strip()).isEqualTo("--master local[2] " + words);
  }

  @Test
  void sparkGetsTheCallersArgumentsAndEnvironment() throws IOException {
    Path home =
        homeWith("printf '[%s]' \"$@\"; echo; echo \"$SPARK_HOME|$KEPT|${ADDED-}|${LC_ALL-}\"");
    Path configuration = Files.createDirectory(directory.resolve("conf"));
    Files.writeString(configuration.resolve("spark-env.sh"), "ADDED=1\nKEPT=changed\n");
    Submit submit =
        Submit.plain()
            .mayHandOver()
            .environment("SPARK_CONF_DIR", configuration)
            .environment("KEPT", "a \"b\" $c")
            .environment("LC_ALL", "C")
            .conf("spark.heddle.sparkHome", home);

    assertThat(
            submit.flags("--report", "r.html", "job.py", "", "* é", "--report").run().succeeded())
        .containsExactly(
            "[--conf][spark.heddle.sparkHome=" + home + "][job.py][][* é][--report]",
            home + "|a \"b\" $c||C");
  }

  @Test
  void theCallersVariablesMayHaveAnyNamesAndItsInputArrives() throws IOException {
    Submit submit = beside(homeWith("echo \"$* $count $words $(cat)\""));
    submit.environment("count", 5).environment("words", "two");
    submit.under(List.of("bash", "-c", "echo piped | \"$@\"", "bash"));
    assertThat(submit.flags("job.py", "a").run().succeeded())
        .containsExactly("--master local[2] job.py a 5 two piped");

    Path job = homes.job("System.out.println(System.getenv(\"count\"));");
    assertThat(Submit.local().environment("count", 5).jar(job).run("Job").succeeded())
        .containsExactly("5");
  }

  @Test
  void aJobOnSparkMaySubmitAnotherClassOfItsJar() throws IOException {
    Path heddle = Cluster.HOME.resolve("scripts/spark-submit");
    Path home = homeWith("[[ $* == *Step* ]] && echo step || '" + heddle + "' --class Step job.py");
    assertThat(beside(home).flags("--class", "Flow", "job.py").run().succeeded())
        .containsExactly("step");
  }

  @Test
  void aSignalReachesSpark() throws Exception {
    Path home = homeWith("trap 'exit 9' TERM; echo ready; while :; do sleep 0.1; done");
    try (Running running = beside(home).jar(Path.of("job.py")).start("")) {
      running.awaitOutput("ready").signal("TERM").result().failedWith(9);
    }
  }

  @Test
  void heddleNeverHandsAJobToItself() throws IOException {
    Path heddle = Cluster.HOME.resolve("scripts/spark-submit");
    Path wrapping = homeWith("exec '" + heddle + "' --name wrapped \"$@\"");
    assertThat(beside(wrapping).flags("job.py").run().failedWith(1))
        .contains("has called Heddle's spark-submit again")
        .hasLineCount(2);

    Path linking = Files.createDirectories(directory.resolve("linking/bin"));
    Files.createSymbolicLink(linking.resolve("spark-submit"), heddle);
    assertThat(beside(linking.getParent()).flags("job.py").run().failedWith(1))
        .contains("Heddle does not run Python", "no bin/spark-submit other than Heddle's")
        .hasLineCount(1);
  }

  @Test
  void theSettingForbidsIt() throws IOException {
    Submit submit = beside(homeWith("exit 42")).conf("spark.heddle.engine", "heddle");
    assertThat(submit.flags("job.py").run().failedWith(1))
        .contains("set spark.heddle.engine to auto");
    Submit mistaken = beside(homeWith("exit 42")).conf("spark.heddle.engine", "hedle");
    assertThat(mistaken.flags("job.py").run().failedWith(1)).contains("is 'hedle'");
  }
}
