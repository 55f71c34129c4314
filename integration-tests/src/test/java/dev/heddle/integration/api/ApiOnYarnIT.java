package dev.heddle.integration.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs that were compiled against Spark, on several executors. */
class ApiOnYarnIT {
  @TempDir Path directory;

  private static Submit onExecutors(int count) {
    return Submit.client().jar(Engines.JAR).flags("--num-executors", count);
  }

  @Tag("slow")
  @Test
  void avroAndParquetComeFromTheApplicationsJars() throws IOException {
    Path words = Files.writeString(directory.resolve("words.txt"), "warp\nweft\nwarp\nheddle\n");
    assertThat(
            onExecutors(2)
                .flags("--jars", Engines.PROGRAMS.resolve("libraries/*.jar"))
                .run(
                    "dev.heddle.programs.Formats", "file:" + words, "/formats-" + UUID.randomUUID())
                .succeeded())
        .containsExactly("lengths: {(heddle,6) (warp,8) (weft,4)}");
  }

  @Tag("slow")
  @Test
  void aProgramAddsAndKillsExecutors() {
    assertThat(
            onExecutors(1)
                .jar(Release.SPARK_4.scalaPrograms())
                .conf("spark.executor.cores", 1)
                .run("dev.heddle.scalaprograms.ResizedCluster")
                .succeeded())
        .containsExactly(
            "requested: true",
            "executors: [1, 2]",
            "sum: 5050",
            "holders: 2",
            "killed: (false,true)",
            "executors: [2]",
            "still cached: [4]",
            "negative: java.lang.IllegalArgumentException",
            "total: true",
            "executors: [2, 3]");
  }

  @Test
  void keysMeetAcrossJvmsOrAreRefused() {
    assertThat(onExecutors(2).run("dev.heddle.programs.Keys").succeeded())
        .containsExactly(
            "JVMs: 2",
            "enums: {20 20 20 20 20 20 20}",
            "enums in tuples: {20 20 20 20 20 20 20}",
            "records: {(Point[x=0, y=0],Point[x=70, y=4830]) (Point[x=1, y=0],Point[x=70, y=4900])}",
            "registrator: true",
            "arrays: org.apache.spark.SparkException",
            "enums in records: org.apache.spark.SparkException");
  }

  @Test
  void unstableKeysGiveRightRowsOrAreRefusedByName() {
    assertThat(
            onExecutors(2)
                .run("dev.heddle.programs.UnstableKeys", "/unstable-" + UUID.randomUUID())
                .succeeded())
        .containsExactly(
            "JVMs: 2",
            "only placed: 140",
            "only cached: 140",
            "only checkpointed: 140",
            "lookup: [20, 20, 20, 20, 20, 20, 20]",
            "after cache: org.apache.spark.SparkException",
            "after checkpoint: org.apache.spark.SparkException",
            "after mapValues: org.apache.spark.SparkException",
            "joined: org.apache.spark.SparkException",
            "own hash, grouped: org.apache.spark.SparkException",
            "own hash, reduced: org.apache.spark.SparkException",
            "by day, reduced: {20 20 20 20 20 20 20}",
            "by day, grouped: {20 20 20 20 20 20 20}",
            "by day, after cache: {20 20 20 20 20 20 20}",
            "by day, joined: 2800",
            "by day, lookup: 20");
  }

  @Tag("slow")
  @Test
  void splitsAndIdsAfterAShuffleAreTheSameInEveryJob() {
    assertThat(onExecutors(3).run("dev.heddle.programs.Evaluations").succeeded())
        .containsOnly(
            "JVMs: 3",
            "rows, and distinct rows: [30000, 30000]",
            "pairs of a row and its id: 30000");
  }

  @Test
  void theDefaultParallelismCountsSparksTwoDefaultExecutors() {
    Submit submit = Submit.client().jar(Engines.JAR).flags("--executor-cores", 2);
    assertThat(submit.run("dev.heddle.programs.Slices").succeeded()).containsExactly("slices: 4");
  }
}
