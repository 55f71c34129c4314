package dev.heddle.integration.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.codahale.metrics.MetricRegistry;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Jars;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.metrics.sink.Sink;
import org.apache.spark.metrics.source.Source;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import scala.Tuple2;

/** Sinks of metrics, set up as a site sets them up for Spark. */
class MetricsIT {
  private static final String SINKS = "org.apache.spark.metrics.sink.";
  private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

  @TempDir Path directory;
  private Path csv;

  /** Writes a site's file with a CSV sink and these further lines. */
  private Submit configured(Submit submit, String... lines) throws IOException {
    csv = Files.createTempDirectory(directory, "csv");
    Files.writeString(
        directory.resolve("metrics.properties"),
        "*.sink.csv.class="
            + SINKS
            + "CsvSink\n*.sink.csv.directory="
            + csv
            + "\n*.source.jvm.class=org.apache.spark.metrics.source.JvmSource\n"
            + String.join("\n", lines));
    return submit
        .environment("SPARK_CONF_DIR", directory)
        .flags("--name", "nightly")
        .conf("spark.metrics.namespace", "${spark.app.name}");
  }

  private String last(String metric) throws IOException {
    List<String> rows = Files.readAllLines(csv.resolve("nightly." + metric + ".csv"));
    return rows.get(rows.size() - 1).split(",", -1)[1];
  }

  private void assertDriversFigures() throws IOException {
    assertThat(last("driver.DAGScheduler.job.allJobs")).isEqualTo("2");
    assertThat(last("driver.DAGScheduler.job.activeJobs")).isEqualTo("0");
    assertThat(last("driver.appStatus.stages.completedStages")).isEqualTo("3");
    assertThat(last("driver.appStatus.stages.skippedStages")).isEqualTo("1");
    assertThat(last("driver.appStatus.tasks.completedTasks")).isEqualTo("10");
    assertThat(last("driver.shop.orders")).isEqualTo("7");
  }

  @Test
  void everyKindOfSinkGetsTheFigures() throws Exception {
    try (ServerSocket graphite = new ServerSocket(0, 50, LOOPBACK);
        DatagramSocket statsd = new DatagramSocket(0, LOOPBACK)) {
      Result result =
          configured(
                  Submit.local(),
                  "*.sink.console.class=" + SINKS + "ConsoleSink",
                  "*.sink.log.class=" + SINKS + "Slf4jSink",
                  "*.sink.jmx.class=" + SINKS + "JmxSink",
                  "*.sink.own.class=" + OwnSink.class.getName(),
                  "*.sink.own.label=everyone",
                  "driver.sink.own.label=the file",
                  "executor.sink.absent.class=only.for.Executors",
                  "*.sink.graphite.class=" + SINKS + "GraphiteSink",
                  "*.sink.graphite.host=127.0.0.1",
                  "*.sink.graphite.port=" + graphite.getLocalPort(),
                  "*.sink.graphite.prefix=site",
                  "*.sink.graphite.regex=allJobs",
                  "*.sink.graphite.unit=minutes",
                  "*.sink.statsd.class=" + SINKS + "StatsdSink",
                  "*.sink.statsd.host=127.0.0.1",
                  "*.sink.statsd.port=" + statsd.getLocalPort(),
                  "*.sink.statsd.regex=succeededJobs",
                  "*.sink.statsd.unit=minutes")
              .conf("spark.metrics.conf.driver.sink.own.label", "the setting")
              .run(Shop.class);

      assertThat(result.succeeded())
          .contains(
              "nightly.driver.executor.runTime",
              "beans 1",
              "the setting, nightly: 2 jobs",
              "has memory true");
      assertThat(result.stderr())
          .contains("type=GAUGE, name=nightly.driver.DAGScheduler.job.allJobs, value=2")
          .doesNotContain("Warning");
      assertDriversFigures();
      assertThat(last("driver.executor.succeededTasks")).isEqualTo("10");
      graphite.setSoTimeout((int) Running.PATIENCE.toMillis());
      try (Socket sent = graphite.accept()) {
        assertThat(sent.getInputStream())
            .asString(UTF_8)
            .matches("site.nightly.driver.DAGScheduler.job.allJobs 2 \\d+\n");
      }
      DatagramPacket packet = new DatagramPacket(new byte[1000], 1000);
      statsd.setSoTimeout((int) Running.PATIENCE.toMillis());
      statsd.receive(packet);
      assertThat(new String(packet.getData(), 0, packet.getLength(), UTF_8))
          .isEqualTo("nightly.driver.appStatus.jobs.succeededJobs:2|c");
    }
  }

  @Test
  void aSinkThatCannotWorkIsNamedAndTheOthersGoOn() throws Exception {
    Result result =
        configured(
                Submit.local(),
                "*.sink.absent.class=com.site.Absent",
                "*.sink.astray.class=" + SINKS + "CsvSink",
                "*.sink.astray.directory=" + directory.resolve("absent"),
                "*.sink.graphite.class=" + SINKS + "GraphiteSink",
                "*.sink.hasty.class=" + SINKS + "ConsoleSink",
                "*.sink.hasty.unit=milliseconds",
                "*.sink.prometheusServlet.class=" + SINKS + "PrometheusServlet")
            .run(Shop.class);

    result.succeeded();
    assertThat(result.stderr())
        .contains(
            "sink absent does not work: java.lang.ClassNotFoundException: com.site.Absent. Check",
            "sink astray does not work: Its option directory is",
            "sink graphite does not work: Its option host must be set",
            "sink hasty does not work: Its period is 10 milliseconds, but must be at least a second.",
            "sink prometheusServlet does not work: Heddle's UI serves no metrics.");
    assertDriversFigures();
  }

  @Test
  void theFileThatASettingNamesReplacesTheSitesAndMustExist() throws IOException {
    Result result =
        configured(Submit.local())
            .conf("spark.metrics.conf", directory.resolve("absent"))
            .run(Programs.Counts.class);
    result.succeeded();
    assertThat(result.stderr()).contains("Warning: cannot read the sinks of metrics from");
    assertThat(csv).isEmptyDirectory();

    Path own = Files.move(directory.resolve("metrics.properties"), directory.resolve("own"));
    Submit.local().conf("spark.metrics.conf", own).run(Programs.Counts.class).succeeded();
    assertThat(csv).isDirectoryContaining("regex:.*/local-\\d+.driver.executor.runTime.csv");
  }

  @Test
  void aJobWithoutSinksLoadsNoneOfTheLibrary() throws IOException {
    Path loaded = directory.resolve("loaded");
    Submit.local()
        .flags("--driver-java-options", "-Xlog:class+load:file=" + loaded)
        .run(Programs.Counts.class)
        .succeeded();

    assertThat(loaded)
        .content()
        .contains("MetricsConfiguration")
        .doesNotContain("com.codahale", "dev.heddle.metrics.Reporting");
  }

  @Tag("slow")
  @Test
  void executorsReportUnderTheirIds() throws Exception {
    assertOnYarn(Submit.cluster());
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource
  void soTheyDoWithSparksLibraries(Release release) throws Exception {
    assertOnYarn(
        Submit.client()
            .environment("SPARK_HOME", release.home())
            .conf(ApplicationSettings.SCALA_VERSION.key(), release.scalaVersion())
            .conf(ApplicationSettings.SPARK_LIBRARIES.key(), true));
    assertThat(csv.resolve("nightly.1.CodeGenerator.compilationTime.csv")).exists();
  }

  private void assertOnYarn(Submit submit) throws Exception {
    Path gate = directory.resolve("gate");
    try (Running run =
        configured(
                submit,
                "executor.sink.csv.period=1",
                "driver.sink.own.class=" + OwnSink.class.getName(),
                "driver.sink.own.label=own")
            .start(Shop.class, gate.toString())) {
      run.awaitOutput("beans");
      await()
          .atMost(Running.PATIENCE)
          .ignoreExceptions()
          .untilAsserted(() -> assertThat(last("1.executor.succeededTasks")).isEqualTo("10"));
      Files.createFile(gate);
      assertThat(run.result().succeeded()).contains("own, nightly: 2 jobs");
    }
    assertDriversFigures();
    assertThat(last("1.executor.shuffleRecordsWritten")).isEqualTo("4");
    assertThat(Long.parseLong(last("1.executor.cpuTime"))).isPositive();
    assertThat(Long.parseLong(last("1.jvm.heap.used"))).isPositive();
  }

  @Test
  @Tag("slow")
  void everyNameAndKindOfMetricIsSparks() throws Exception {
    configured(Submit.local()).run(Shop.class).succeeded();
    List<String> heddle = headers();
    Path home = Release.SPARK_4.home();
    configured(Submit.local());
    Process spark =
        new ProcessBuilder(
                "java",
                "-XX:+UseParallelGC",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "-Dspark.master=local[2]",
                "-Dspark.app.name=nightly",
                "-Dspark.metrics.namespace=nightly",
                "-Dspark.ui.enabled=false",
                "-Dspark.driver.host=127.0.0.1",
                "-cp",
                directory + ":" + home.resolve("jars/*") + ":" + Jars.ofTestClasses(),
                Shop.class.getName())
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("spark.log").toFile())
            .start();

    assertThat(spark.waitFor()).as(Files.readString(directory.resolve("spark.log"))).isZero();
    assertDriversFigures();
    assertThat(heddle).hasSizeGreaterThan(100).isSubsetOf(headers());
  }

  private List<String> headers() throws IOException {
    List<String> headers = new ArrayList<>();
    for (File file : csv.toFile().listFiles()) {
      headers.add(file.getName() + " " + Files.readAllLines(file.toPath()).get(0));
    }
    return headers;
  }

  /** Runs two jobs and has a source of its own. With a file's name, then waits until it exists. */
  static final class Shop implements Source {
    private final MetricRegistry registry = new MetricRegistry();

    public static void main(String[] arguments) throws Exception {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        Shop shop = new Shop();
        SparkEnv.get().metricsSystem().registerSource(shop);
        shop.registry.counter("orders").inc(7);
        JavaPairRDD<Integer, Integer> sums =
            context
                .parallelize(List.of(1, 2, 3, 4), 4)
                .mapToPair(number -> new Tuple2<>(number, 1))
                .reduceByKey(Integer::sum, 3);
        sums.collect();
        sums.foreachPartition(
            rows -> {
              // A plain call would name Scala 2.13's Seq, and this program also runs with 2.12.
              Method find = TaskContext.class.getMethod("getMetricsSources", String.class);
              if (((scala.collection.Seq<?>) find.invoke(TaskContext.get(), "jvm")).size() != 1) {
                throw new IllegalStateException("The site's source is missing");
              }
            });
        MBeanServer beans = ManagementFactory.getPlatformMBeanServer();
        Set<ObjectName> memory =
            beans.queryNames(
                new ObjectName("metrics:name=nightly.driver.BlockManager.memory.maxMem_MB,*"),
                null);
        for (ObjectName bean : memory) {
          System.out.println("has memory " + ((Long) beans.getAttribute(bean, "Value") > 0));
        }
        System.out.println("beans " + memory.size());
        while (arguments.length > 0 && !Files.exists(Path.of(arguments[0]))) {
          Thread.sleep(50);
        }
      }
    }

    @Override
    public String sourceName() {
      return "shop";
    }

    @Override
    public MetricRegistry metricRegistry() {
      return registry;
    }
  }

  /** A site's own sink, which reads the application's settings as it is made. */
  public static final class OwnSink implements Sink {
    private final String label;
    private final MetricRegistry registry;

    public OwnSink(Properties options, MetricRegistry registry) {
      this.label =
          options.getProperty("label") + ", " + SparkEnv.get().conf().get("spark.app.name");
      this.registry = registry;
    }

    @Override
    public void start() {}

    @Override
    public void stop() {}

    @Override
    public void report() {
      System.out.println(
          label
              + ": "
              + registry.getGauges().get("nightly.driver.DAGScheduler.job.allJobs").getValue()
              + " jobs");
    }
  }
}
