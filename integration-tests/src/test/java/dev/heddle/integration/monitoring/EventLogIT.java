package dev.heddle.integration.monitoring;

import static dev.heddle.integration.monitoring.HistoryServer.get;
import static dev.heddle.integration.monitoring.HistoryServer.values;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Cluster;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has Spark's own History Server read what Heddle wrote. */
class EventLogIT {

  @TempDir Path directory;

  @Test
  void aMissingDirectoryIsRefusedBeforeAnythingIsSubmitted() {
    String stderr =
        logging(Submit.client(), directory.resolve("absent"))
            .run(Programs.Counts.class)
            .failedWith(1);
    assertThat(stderr)
        .contains("spark.eventLog.dir is", "not a directory")
        .doesNotContain("Submitted");
  }

  @Test
  void aLogOnHdfsIsFinishedThoughTheContextNeverStops() throws IOException {
    FileSystem hdfs = Cluster.get().hdfs();
    org.apache.hadoop.fs.Path logs =
        hdfs.makeQualified(new org.apache.hadoop.fs.Path("event-logs"));
    hdfs.mkdirs(logs);
    Path input = Files.writeString(directory.resolve("input"), "1\n");
    Result result =
        logging(Submit.client(), logs)
            .conf("spark.eventLog.compress", false)
            .run(Programs.SumsLines.class, "file:" + input);
    result.succeeded();
    try (InputStream log = hdfs.open(new org.apache.hadoop.fs.Path(logs, result.applicationId()))) {
      assertThat(new String(log.readAllBytes(), UTF_8))
          .containsSubsequence("\"Job ID\":1,\"Completion Time\"", "SparkListenerApplicationEnd");
    }
  }

  @Test
  void theHistoryServerShowsJobsStagesTasksAndFailures() throws Exception {
    Path logs = Files.createDirectory(directory.resolve("logs"));
    Result counts =
        logging(Submit.cluster(), logs)
            .conf("spark.db.password", "hunter2")
            .run(Programs.Counts.class);
    counts.succeeded();
    Path input = Files.writeString(directory.resolve("input"), "two\n");
    logging(Submit.local(), logs)
        .conf("spark.eventLog.compress", false)
        .run(Programs.SumsLines.class, "file:" + input)
        .failedWith(1);
    String failed = logs.toFile().list((parent, name) -> name.startsWith("local-"))[0];
    assertThat(logs.toFile().list())
        .containsExactlyInAnyOrder(counts.applicationId() + "_1.lz4", failed);

    String classPath =
        Files.readString(Cluster.HOME.resolve("spark-programs/target/spark.classpath"));
    try (HistoryServer server = new HistoryServer(classPath, logs, directory)) {
      String address = server.awaitCompleted(counts.applicationId(), failed);
      String api = address + "/api/v1/applications";

      String attempt = api + "/" + counts.applicationId() + "/1";
      assertThat(values(attempt + "/jobs", "status")).containsExactly("SUCCEEDED", "SUCCEEDED");
      assertThat(values(attempt + "/jobs", "numCompletedStages")).containsExactly("1", "2");
      assertThat(values(attempt + "/jobs", "numSkippedStages")).containsExactly("1", "0");
      assertThat(values(attempt + "/jobs", "name").get(0)).startsWith("count at Programs.java");
      assertThat(values(attempt + "/stages?status=skipped", "stageId")).containsExactly("2");
      assertThat(values(attempt + "/stages?status=complete", "stageId"))
          .containsExactly("3", "1", "0");
      assertThat(get(attempt + "/stages/0?details=true").replaceAll("\\s", ""))
          .contains("\"name\":\"numbersseen\",\"value\":\"1000\"", "\"update\":\"250\"");
      assertThat(values(attempt + "/stages?status=complete", "numCompleteTasks"))
          .containsExactly("3", "3", "4");
      assertThat(values(attempt + "/stages/0", "shuffleWriteRecords")).containsExactly("40");
      assertThat(values(attempt + "/stages/0", "name").get(0))
          .startsWith("mapToPair at Programs.java");
      assertThat(values(attempt + "/allexecutors", "totalTasks")).containsExactly("10");
      assertThat(get(attempt + "/environment"))
          .contains("spark.db.password")
          .doesNotContain("hunter2");
      assertThat(
              get(
                  address
                      + "/history/"
                      + counts.applicationId()
                      + "/1/stages/stage/?id=0&attempt=0"))
          .contains("Details for Stage 0", "mapToPair");

      assertThat(values(api + "/" + failed + "/jobs", "status"))
          .containsExactly("FAILED", "SUCCEEDED");
      assertThat(values(api + "/" + failed + "/stages/1/0/taskList", "errorMessage").get(0))
          .contains("NumberFormatException");
    }
  }

  private static Submit logging(Submit submit, Object directory) {
    return submit.conf("spark.eventLog.enabled", true).conf("spark.eventLog.dir", directory);
  }
}
