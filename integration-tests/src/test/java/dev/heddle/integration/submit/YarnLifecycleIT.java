package dev.heddle.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import dev.heddle.integration.harness.Submit.Mode;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** However an application ends, the status is true and nothing is left behind. */
class YarnLifecycleIT {
  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"CLIENT", "CLUSTER"})
  void contextsRunOneAfterAnother(Mode mode) throws Exception {
    Result result =
        Submit.in(mode)
            .flags("--num-executors", 2, "--name", "counting")
            .conf("spark.yarn.tags", "nightly")
            .run(Programs.Twice.class, "spark.executor.memory", "1700m");

    assertThat(result.succeeded()).containsExactly("[(a,2), (b,1)]", "[(c,3)]");
    assertThat(result.stderr().lines())
        .allMatch(
            line -> line.matches("((Submitted a|A)pplication|UI:|Ran|Waiting for|  Logs:) .*"));
    ApplicationReport report =
        assertEndedTidily(result.applicationId(), FinalApplicationStatus.SUCCEEDED);
    assertThat(report.getName()).isEqualTo("counting");
    assertThat(report.getApplicationType()).isEqualTo("SPARK");
    assertThat(report.getApplicationTags()).containsExactlyInAnyOrder("heddle", "nightly");
  }

  @ParameterizedTest
  @CsvSource({
    "CLUSTER, exit 0, 0, SUCCEEDED,",
    "CLUSTER, exit 3, 3, FAILED, exit status 3",
    "CLUSTER, throw, 1, FAILED, IllegalStateException: the program's own failure",
    "CLIENT, throw, 1, FAILED, IllegalStateException: the program's own failure",
    "CLIENT, return, 0, SUCCEEDED,"
  })
  void theApplicationEndsAsMainEndedAndMainRunsOnce(
      Mode mode, String ending, int status, FinalApplicationStatus expected, String message)
      throws Exception {
    Result result = Submit.in(mode).run(Programs.Ending.class, ending.split(" "));

    assertThat(result.failedWith(status)).contains(message == null ? "" : message);
    assertThat(result.stdout()).containsOnlyOnce("sum 6").containsOnlyOnce("heard the end");
    assertEndedTidily(result.applicationId(), expected);
  }

  @ParameterizedTest
  @EnumSource(names = {"CLIENT", "CLUSTER"})
  void controlCKillsTheApplication(Mode mode) throws Exception {
    try (Running running = Submit.in(mode).start(Programs.Ending.class, "hang")) {
      running.awaitOutput("sum 6");
      assertThat(Cluster.get().processes(running.applicationId())).isNotEmpty();
      assertThat(Cluster.get().hasStagingDirectory(running.applicationId())).isTrue();

      running.signal("INT").result().failedWith(130);

      assertEndedTidily(running.applicationId(), FinalApplicationStatus.KILLED);
    }
  }

  @Tag("slow")
  @Test
  void anApplicationOutlivesItsSubmitterUntilItIsKilled() throws Exception {
    try (Running running = Submit.cluster().start(Programs.Ending.class, "hang")) {
      String id = running.awaitOutput("sum 6").applicationId();
      assertThat(running.signal("TERM").result().stderr()).contains("spark-submit --kill " + id);

      assertThat(Submit.client().flags("--status", id).run().succeeded())
          .contains("State: RUNNING");
      assertThat(Submit.client().flags("--kill", id).run().succeeded()).contains("State: KILLED");

      assertEndedTidily(id, FinalApplicationStatus.KILLED);
    }
    assertThat(Submit.client().flags("--status", "application_1_1").run().failedWith(1))
        .contains("doesn't exist");
  }

  @Tag("slow")
  @Test
  void anApplicationThatNobodyFollowsTidiesUpAfterItself() throws Exception {
    Result result =
        Submit.cluster()
            .conf("spark.yarn.submit.waitAppCompletion", false)
            .conf("spark.yarn.tags", "livy-batch-7-AbC")
            .run(Programs.Echo.class);

    result.succeeded();
    // As Livy finds it.
    try (YarnClient yarn = Cluster.get().yarn()) {
      assertThat(yarn.getApplications(Set.of("SPARK")))
          .filteredOn(report -> report.getApplicationTags().contains("livy-batch-7-abc"))
          .extracting(report -> report.getApplicationId().toString())
          .containsExactly(result.applicationId());
    }
    await()
        .atMost(Running.PATIENCE)
        .until(() -> !Cluster.get().hasStagingDirectory(result.applicationId()));
    assertEndedTidily(result.applicationId(), FinalApplicationStatus.SUCCEEDED);
  }

  @Tag("slow")
  @ParameterizedTest
  @EnumSource(names = {"CLIENT", "CLUSTER"})
  void whatYarnWouldNeverGrantIsRefusedAtOnce(Mode mode) throws Exception {
    List<?> before = staged();

    assertThat(refusal(Submit.in(mode).flags("--executor-cores", 1).conf("spark.task.cpus", 2)))
        .contains("spark.task.cpus is 2", "--executor-cores (spark.executor.cores) is 1");
    assertThat(refusal(Submit.in(mode).flags("--executor-memory", "100g")))
        .contains("needs 112640 MiB", "at most 8192 MiB", "--executor-memory");
    assertThat(refusal(Submit.in(mode).flags("--queue", "absent")))
        .contains("unknown queue: absent", "--queue");

    assertThat(staged()).isSubsetOf(before.toArray());
  }

  @Tag("slow")
  @Test
  void executorsThatCannotStartFailTheJobWithTheirOutput() throws Exception {
    Result result =
        Submit.client()
            .conf("spark.executor.extraJavaOptions", "-javaagent:absent.jar")
            .run(Programs.Ending.class, "return");

    assertThat(result.failedWith(1)).contains("3 executors failed", "absent.jar");
    assertEndedTidily(result.applicationId(), FinalApplicationStatus.FAILED);
  }

  @Test
  void aManagedMasterAllocatesForAClientModeDriver() throws Exception {
    Result result =
        managed()
            .flags("--num-executors", 2)
            .conf("spark.network.crypto.enabled", true)
            .run(SecurePrograms.Identity.class, "managed");

    assertThat(result.succeeded()).contains("driver speaks TLS true");
    assertThat(
            assertEndedTidily(result.applicationId(), FinalApplicationStatus.SUCCEEDED)
                .isUnmanagedApp())
        .isFalse();
  }

  @ParameterizedTest
  @Tag("slow")
  @CsvSource({"INT, KILLED", "KILL, FAILED"})
  void aManagedMasterEndsWithItsDriver(String signal, FinalApplicationStatus status)
      throws Exception {
    try (Running running = managed().start(Programs.Ending.class, "hang")) {
      String id = running.awaitOutput("sum 6").applicationId();

      running.signal(signal).result();

      await().atMost(Running.PATIENCE).until(() -> !Cluster.get().hasStagingDirectory(id));
      assertEndedTidily(id, status);
    }
  }

  private static Submit managed() {
    return Submit.client().conf("spark.yarn.unmanagedAM.enabled", false);
  }

  private static String refusal(Submit submit) {
    String message = submit.run(Programs.Twice.class).failedWith(1);
    assertThat(message.lines()).singleElement().asString().startsWith("Error: ");
    return message;
  }

  private static List<Object> staged() throws Exception {
    return List.of(
        (Object[])
            Cluster.get().hdfs().globStatus(new org.apache.hadoop.fs.Path(".sparkStaging/*")));
  }

  private static ApplicationReport assertEndedTidily(String id, FinalApplicationStatus status)
      throws Exception {
    Cluster cluster = Cluster.get();
    assertThat(cluster.hasStagingDirectory(id)).as("staging directory").isFalse();
    await().atMost(Running.PATIENCE).until(() -> cluster.processes(id).isEmpty());
    ApplicationReport report = cluster.report(id);
    assertThat(report.getFinalApplicationStatus()).isEqualTo(status);
    assertThat(report.getCurrentApplicationAttemptId().getAttemptId()).isEqualTo(1);
    return report;
  }
}
