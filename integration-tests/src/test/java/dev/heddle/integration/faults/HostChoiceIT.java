package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/**
 * Three nodes with names of their own, which get containers on heartbeats and wait for locality.
 */
@Tag("slow")
class HostChoiceIT {
  @TempDir static Path directory;
  private static FaultyCluster cluster;
  private static String names;

  @BeforeAll
  static void startCluster() throws IOException {
    Path hosts =
        Files.write(
            directory.resolve("hosts"),
            List.of(
                "127.0.0.1 localhost " + Files.readString(Path.of("/proc/sys/kernel/hostname")),
                "127.0.0.11 node-1",
                "127.0.0.12 node-2",
                "127.0.0.13 node-3",
                "127.0.0.14 storage"));
    names = "-Djdk.net.hosts.file=" + hosts;
    cluster =
        new FaultyCluster(
            false,
            Map.of(
                "JDK_JAVA_OPTIONS",
                names,
                "HEDDLE_CLUSTER_SETTINGS",
                "heddle.cluster.nodes=3 heddle.cluster.hosts=node-1,node-2,node-3"
                    + " yarn.scheduler.capacity.node-locality-delay=40"
                    + " yarn.scheduler.capacity.rack-locality-additional-delay=0"
                    + " yarn.resourcemanager.nodemanagers.heartbeat-interval-ms=1000"));
  }

  @AfterAll
  static void stopCluster() throws Exception {
    cluster.close();
  }

  private static Submit submit() {
    return cluster
        .client()
        .flags("--executor-memory", "512m", "--driver-java-options", names)
        .conf("spark.yarn.am.extraJavaOptions", names)
        .conf("spark.executor.extraJavaOptions", names)
        .conf("spark.yarn.scheduler.heartbeat.interval-ms", 200);
  }

  private static Submit growing() {
    return submit()
        .conf("spark.dynamicAllocation.enabled", true)
        .conf("spark.executor.instances", 0)
        .conf("spark.dynamicAllocation.maxExecutors", 1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anExecutorStartsOnTheHostOfTheInput(boolean unmanaged) {
    assertThat(
            growing()
                .conf("spark.yarn.unmanagedAM.enabled", unmanaged)
                .conf("spark.dynamicAllocation.executorIdleTimeout", 0)
                .run(Reading.class, directory.toString(), "node-3", "node-1", "node-2")
                .succeeded())
        .containsExactly("[node-3]", "[node-1]", "[node-2]");
  }

  @Test
  void inputOnAHostWithoutANodeManagerIsReadFromAnywhere() {
    assertThat(growing().run(Reading.class, directory.toString(), "storage").succeeded())
        .singleElement()
        .asString()
        .startsWith("[node-");
  }

  /** Its first executors were asked for before the program excluded anything. */
  @Test
  void aProgramInClusterModeExcludesNodes() {
    assertThat(
            submit()
                .flags("--deploy-mode", "cluster", "--num-executors", 3)
                .run(Spreading.class, "node-1,node-3")
                .succeeded())
        .containsExactly("[node-2]");
  }

  /** The first node to start an executor never starts one. */
  @ParameterizedTest
  @ValueSource(strings = {"exit 1", "exec sleep 600"})
  void aNodeOnWhichALaunchFailedIsAvoided(String fault, @TempDir Path jdk) throws IOException {
    Path java = Files.createDirectory(jdk.resolve("bin")).resolve("java");
    Files.writeString(
        java,
        """
        #!/bin/sh
        echo "$NM_HOST" >>%1$s/launches
        [ "$(head -n 1 %1$s/launches)" = "$NM_HOST" ] && %2$s
        exec %3$s/bin/java "$@"
        """
            .formatted(jdk, fault, System.getProperty("java.home")));
    assertThat(java.toFile().setExecutable(true)).isTrue();
    // Nothing but the avoidance keeps the replacement from the host of the input.
    try (Running program =
        growing()
            .conf("spark.executorEnv.JAVA_HOME", jdk)
            .conf("spark.heddle.executor.registrationTimeout", "15s")
            .start(Reading.class, directory.toString(), "node-2")) {
      assertThat(program.result().succeeded()).containsAnyOf("[node-1]", "[node-3]");
    }
    assertThat(Files.readAllLines(jdk.resolve("launches"))).hasSize(2).startsWith("node-2");
  }

  /** For each argument after a directory, prints where input that lies on that host was read. */
  static final class Reading {
    public static void main(String[] arguments) throws Exception {
      Path file = Files.writeString(Path.of(arguments[0], "input"), "line\n");
      try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
        for (String host : List.of(arguments).subList(1, arguments.length)) {
          while (sc.sc().statusTracker().getExecutorInfos().length > 1) {
            Thread.sleep(50);
          }
          JobConf job = new JobConf(sc.hadoopConfiguration());
          job.set("host", host);
          job.set("file", file.toUri().toString());
          System.out.println(
              sc.hadoopRDD(job, Located.class, LongWritable.class, Text.class)
                  .map(line -> System.getenv("NM_HOST"))
                  .collect());
        }
      }
    }
  }

  /** One split, on the host that the job names. */
  public static final class Located extends TextInputFormat {
    @Override
    public InputSplit[] getSplits(JobConf job, int splits) {
      org.apache.hadoop.fs.Path file = new org.apache.hadoop.fs.Path(job.get("file"));
      return new InputSplit[] {new FileSplit(file, 0, 1, job.getStrings("host"))};
    }
  }

  /** Excludes the hosts in its argument, and prints those of its three executors. */
  static final class Spreading {
    public static void main(String[] arguments) {
      SparkConf conf = new SparkConf().set("spark.yarn.exclude.nodes", arguments[0]);
      try (JavaSparkContext sc = new JavaSparkContext(conf)) {
        Map<String, String> hosts = new HashMap<>();
        while (hosts.size() < 3) {
          hosts.putAll(
              sc.parallelize(List.of(1, 2, 3), 3)
                  .mapToPair(
                      row -> new Tuple2<>(System.getenv("CONTAINER_ID"), System.getenv("NM_HOST")))
                  .collectAsMap());
        }
        System.out.println(new TreeSet<>(hosts.values()));
      }
    }
  }
}
