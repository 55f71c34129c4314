package dev.heddle.bootstrap.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.jvm.Arrangement.Borrowing;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.SparkHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArrangementTest {
  @TempDir Path jars;

  private Arrangement borrowing(Borrowing borrowing, String... names) throws IOException {
    for (String name : names) {
      Files.createFile(jars.resolve(name + ".jar"));
    }
    return new Arrangement(ScalaVersion.V2_12, borrowing, SparkHome.withJarsIn(jars));
  }

  @Test
  void theHomesJarsFollowHeddlesAndTheExtraClassPath() throws IOException {
    Arrangement arrangement =
        borrowing(Borrowing.LIBRARIES, "spark-core_2.12-3.5.1-vendor-2", "hadoop-client-api-3.3.4");

    assertThat(arrangement.containerClassPath("extra", List.of("", "conf")).split(":"))
        .containsExactly(
            "__heddle__/heddle-fronts-2.12.jar",
            "__heddle__/heddle-relocated-engine.jar",
            "__heddle__/relocated-libraries.jar",
            "extra",
            "__spark_jars__/hadoop-client-api-3.3.4.jar",
            "__spark_jars__/spark-core_2.12-3.5.1-vendor-2.jar",
            "conf");
    assertThat(arrangement.sparkRelease()).isEqualTo("3.5.1-vendor-2");
    assertThat(Arrangement.parse(arrangement.toString())).isEqualTo(arrangement);
  }

  @Test
  void heddlesHadoopComesLastIfTheHomeHasNone() throws IOException {
    assertThat(
            borrowing(Borrowing.LIBRARIES, "spark-core_2.12-3.5.9")
                .containerClassPath("", List.of("site")))
        .endsWith(":site:__heddle__/scala-2.12/heddle.jar");
  }

  @Test
  void aHomeOfAnotherScalaLendsOnlyItsJavaLibraries() throws IOException {
    Arrangement arrangement =
        borrowing(
            Borrowing.THIRD_PARTY_JARS,
            "spark-core_2.13-4.0.0",
            "json4s-core_2.13-4.0.7",
            "scala-reflect-2.13.16",
            "log4j-core-2.24.3",
            "joda-time-2.13.0");

    assertThat(arrangement.lentJars()).containsExactly(jars.resolve("joda-time-2.13.0.jar"));
    assertThat(arrangement.sparkRelease()).isEqualTo(ScalaVersion.V2_12.sparkRelease());
  }
}
