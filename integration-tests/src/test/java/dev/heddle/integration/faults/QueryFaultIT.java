package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Submit;
import dev.heddle.integration.libraries.LibraryTour;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SQL that is short of memory, or that has two attempts of a task. */
class QueryFaultIT {
  private static final int HEAP_MEGABYTES = 512;
  private static final List<String> ONE_COMMIT =
      List.of(
          "race: [(attempts of the slow partition,2) (commits of a partition,[1])"
              + " (rows, ids and attempts,(1200,1200,12))]");

  @TempDir Path directory;

  private static Submit speculating(Submit submit) {
    return submit.conf("spark.speculation", true);
  }

  private static Submit overflowing(Submit submit, int heaps) {
    return submit
        .flags("--num-executors", 2, "--executor-memory", HEAP_MEGABYTES + "m")
        .conf("spark.task.maxFailures", 1)
        .conf("spark.programs.megabytes", heaps * HEAP_MEGABYTES);
  }

  @Test
  void oneAttemptCommitsAndASortSpills() {
    assertThat(
            new LibraryTour(Release.SPARK_3, directory)
                .run(
                    speculating(overflowing(Submit.client(), 1)),
                    "SpeculativeWrite",
                    "Overflow:sort"))
        .containsEntry("SpeculativeWrite", ONE_COMMIT)
        .containsEntry("Overflow:sort", List.of("sort: 512.0"));
  }

  @Tag("slow")
  @Test
  void oneAttemptCommitsWithSpark4() {
    Submit submit = speculating(Submit.client().flags("--num-executors", 2));
    assertThat(new LibraryTour(Release.SPARK_4, directory).run(submit, "SpeculativeWrite"))
        .containsEntry("SpeculativeWrite", ONE_COMMIT);
  }

  /** This cluster kills a container that takes more memory than it asked for. */
  @Tag("slow")
  @Test
  void queriesOverTenTimesTheHeapStayInsideTheirContainers() throws Exception {
    try (FaultyCluster cluster = new FaultyCluster(true)) {
      Submit submit = overflowing(cluster.client(), 10);
      assertThat(new LibraryTour(Release.SPARK_4, directory).run(submit, "Overflow"))
          .containsEntry(
              "Overflow", List.of("sort: 5120.0", "aggregation: 5120.0", "join: 5120.0"));
    }
  }
}
