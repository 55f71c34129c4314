package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Submit;
import dev.heddle.integration.libraries.LibraryTour;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Small containers on what their JVMs and glibc take for a host of 64 cores, under YARN's default
 * checks of physical and virtual memory. One killed container fails the application.
 */
@Tag("slow")
class ContainerLimitsIT {
  private static FaultyCluster cluster;

  @TempDir Path directory;

  @BeforeAll
  static void startCluster() throws IOException {
    cluster =
        new FaultyCluster(
            true, Map.of("HEDDLE_CLUSTER_SETTINGS", "yarn.nodemanager.vmem-check-enabled=true"));
  }

  @AfterAll
  static void stopCluster() throws Exception {
    cluster.close();
  }

  private Submit onALargeHost(int release, String heap) throws IOException {
    String jdk = release == 25 ? System.getenv("JAVA_25_HOME") : System.getProperty("java.home");
    assumeTrue(jdk != null, "JAVA_25_HOME is not set");
    Path java = Files.createDirectories(directory.resolve("jdk/bin")).resolve("java");
    Files.writeString(
        java,
        """
        #!/bin/sh
        export MALLOC_ARENA_MAX="${MALLOC_ARENA_MAX:-512}"
        exec %s/bin/java -XX:ActiveProcessorCount=64 "$@"
        """
            .formatted(jdk));
    assertThat(java.toFile().setExecutable(true)).isTrue();
    return cluster
        .client()
        .flags("--driver-memory", heap, "--executor-memory", heap)
        .conf("spark.executorEnv.JAVA_HOME", directory.resolve("jdk"))
        .conf("spark.yarn.appMasterEnv.JAVA_HOME", directory.resolve("jdk"))
        .conf("spark.executor.maxNumFailures", 1)
        .conf("spark.yarn.maxAppAttempts", 1);
  }

  @Test
  void aJvmHasThreadsForItsOwnCoresAndTheProgramSeesTheHosts() throws IOException {
    assertThat(
            onALargeHost(17, "512m")
                .flags("--deploy-mode", "cluster", "--executor-cores", 4)
                .run(Threads.class)
                .succeeded())
        .containsExactly(
            "64 processors, 2 collectors, 2 compilers", "64 processors, 4 collectors, 3 compilers");
  }

  @Test
  void theJvmsOwnClassSpaceWouldNotFit() throws IOException {
    assertThat(
            onALargeHost(17, "512m")
                .conf("spark.executor.extraJavaOptions", "-XX:CompressedClassSpaceSize=1g")
                .run(Lingering.class)
                .failedWith(1))
        .contains("exceeding its virtual memory limit");
  }

  @Test
  void aProgramThatAsksSeesItsOwnCores() throws IOException {
    assertThat(
            onALargeHost(25, "512m")
                .flags("--executor-cores", 3)
                .conf("spark.yarn.unmanagedAM.enabled", false)
                .conf("spark.executor.limitActiveProcessorCount.enabled", true)
                .run(Threads.class)
                .succeeded())
        .endsWith("3 processors, 3 collectors, 2 compilers");
  }

  @ParameterizedTest
  @CsvSource({"SPARK_3, 17, 512", "SPARK_4, 25, 512", "SPARK_4, 17, 1024"})
  void aQueryThatSpillsFitsInClusterMode(Release spark, int jdk, int heap) throws IOException {
    Submit submit =
        onALargeHost(jdk, heap + "m")
            .flags("--deploy-mode", "cluster", "--executor-cores", 2)
            .conf("spark.programs.megabytes", heap);
    assertThat(new LibraryTour(spark, directory).run(submit, "Overflow:sort"))
        .containsEntry("Overflow:sort", List.of("sort: " + heap + ".0"));
  }

  static final class Lingering {
    public static void main(String[] arguments) {
      try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
        sc.parallelize(List.of(1), 1).foreach(row -> Thread.sleep(30_000));
      }
    }
  }

  /** Describes the driver's JVM and an executor's. Its exit needs one more JVM in the container. */
  static final class Threads {
    public static void main(String[] arguments) {
      try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
        System.out.println(describe());
        System.out.println(sc.parallelize(List.of(1), 1).map(row -> describe()).first());
      }
      System.exit(0);
    }

    private static String describe() {
      HotSpotDiagnosticMXBean jvm =
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      return "%d processors, %s collectors, %s compilers"
          .formatted(
              Runtime.getRuntime().availableProcessors(),
              jvm.getVMOption("ParallelGCThreads").getValue(),
              jvm.getVMOption("CICompilerCount").getValue());
    }
  }
}
