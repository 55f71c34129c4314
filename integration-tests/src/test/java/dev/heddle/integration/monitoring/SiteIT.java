package dev.heddle.integration.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a site's tools read of an application: YARN's link, and the id in the output. */
class SiteIT {

  @Tag("slow")
  @ParameterizedTest
  @CsvSource("CLIENT, return")
  void theLinkLeadsToTheHistoryServer(Submit.Mode mode, String ending) throws Exception {
    Result result =
        Submit.in(mode)
            .conf("spark.hadoop.history.host", "localhost")
            .conf("spark.yarn.historyServer.address", "${hadoopconf-history.host}:18080")
            .run(NamesAnother.class, ending);
    String id = result.applicationId();

    await()
        .atMost(Running.PATIENCE)
        .untilAsserted(
            () ->
                assertThat(Cluster.get().report(id).getOriginalTrackingUrl())
                    .isEqualTo("localhost:18080/history/" + id + "/1"));
    if (mode == Submit.Mode.CLUSTER) {
      assertThat(idForAirflow(result.stderr())).isEqualTo(id);
    }
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"return", "throw", "exit"})
  void soItDoesHoweverAClusterModeProgramEnds(String ending) throws Exception {
    theLinkLeadsToTheHistoryServer(Submit.Mode.CLUSTER, ending);
  }

  @Test
  void airflowHasOurIdWhileTheProgramRunsAndWhenItIsKilled() throws Exception {
    try (Running run =
        Submit.cluster()
            .under(List.of("bash", "-c", "exec \"$@\" >&2", "merged"))
            .start(NamesAnother.class, "wait")) {
      String id = run.awaitError("This application is ").applicationId();
      run.awaitError("unfinished");
      String output = run.errors();
      assertThat(idForAirflow(output.substring(0, output.lastIndexOf('\n')))).isEqualTo(id);

      Cluster.get().yarn().killApplication(ApplicationId.fromString(id));
      assertThat(idForAirflow(run.result().failedWith(1))).isEqualTo(id);
    }
  }

  /** Airflow takes the first match in each line, and keeps the last. */
  private static String idForAirflow(String output) {
    Pattern id = Pattern.compile("application[0-9_]+");
    return output
        .lines()
        .flatMap(line -> id.matcher(line).results().limit(1))
        .reduce((earlier, later) -> later)
        .orElseThrow()
        .group();
  }

  /** Prints the ids of other applications, and ends as its argument says. */
  static final class NamesAnother {
    public static void main(String[] arguments) throws InterruptedException {
      new JavaSparkContext(new SparkConf()).close();
      System.out.println("reading /logs/application_1_0001");
      System.out.print("application_1_0002 is unfinished");
      System.out.flush();
      switch (arguments[0]) {
        case "throw" -> throw new IllegalStateException("No logs of application_1_0003");
        case "exit" -> System.exit(3);
        case "wait" -> Thread.sleep(Long.MAX_VALUE);
        default -> System.out.println();
      }
    }
  }
}
