package dev.heddle.integration.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Programs that were compiled against Spark, on two executors. */
class ApiOnYarnIT {
  @TempDir Path directory;

  private static Submit onTwoExecutors() {
    return Submit.client().jar(Engines.JAR).flags("--num-executors", 2);
  }

  @Test
  void avroAndParquetComeFromTheApplicationsJars() throws IOException {
    Path words = Files.writeString(directory.resolve("words.txt"), "warp\nweft\nwarp\nheddle\n");
    assertThat(
            onTwoExecutors()
                .flags("--jars", Engines.PROGRAMS.resolve("libraries/*.jar"))
                .run(
                    "dev.heddle.programs.Formats", "file:" + words, "/formats-" + UUID.randomUUID())
                .succeeded())
        .containsExactly("lengths: {(heddle,6) (warp,8) (weft,4)}");
  }

  @Test
  void keysMeetAcrossJvmsOrAreRefused() {
    assertThat(onTwoExecutors().run("dev.heddle.programs.Keys").succeeded())
        .containsExactly(
            "JVMs: 2",
            "enums: {20 20 20 20 20 20 20}",
            "enums in tuples: {20 20 20 20 20 20 20}",
            "records: {(Point[x=0, y=0],Point[x=70, y=4830]) (Point[x=1, y=0],Point[x=70, y=4900])}",
            "registrator: true",
            "arrays: org.apache.spark.SparkException",
            "enums in records: org.apache.spark.SparkException");
  }
}
