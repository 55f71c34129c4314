package dev.heddle.integration.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Jars;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Running;
import dev.heddle.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A session has the Hadoop settings, the serializer and the added files that it has on Spark. */
@Tag("slow")
class SessionSetupIT {
  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource
  void theHadoopConfigurationIsSparks(Release release) throws IOException {
    List<String> lines =
        new Comparison(release, directory)
            .with(
                submit ->
                    submit
                        .conf("spark.hadoop.hive.either", "hadoop")
                        .conf("spark.hive.either", "hive")
                        .conf("spark.hadoop.fs.s3a.bucket.b.committer.magic.enabled", true))
            .assertSame(Submit.local(), "HadoopSettings");
    assertThat(lines).contains("task hive.either=hive");
  }

  @ParameterizedTest
  @EnumSource
  void kryoCarriesTheLibrariesClasses(Release release) throws IOException {
    new Comparison(release, directory)
        .with(submit -> submit.conf("spark.kryo.registrationRequired", release == Release.SPARK_4))
        .assertSame(Comparison.twoExecutors(), "KryoValues");
  }

  @ParameterizedTest
  @EnumSource
  void sqlAddsJarsFilesAndArchives(Release release) throws IOException {
    // The program computes class names, so the preflight also judges its jar's other programs.
    Submit heddle = Comparison.twoExecutors().conf("spark.heddle.engine", "heddle");
    List<String> lines =
        new Comparison(release, directory).assertSame(heddle, "Resources", libraries());
    assertThat(lines).contains("jar: one");
  }

  @Test
  void artifactsOutlastTheirSessionAndASecondVersionOfAClassIsRefused() throws IOException {
    Comparison comparison = new Comparison(Release.SPARK_4, directory);
    Path libraries = libraries();
    try (Running spark =
            comparison.start(comparison.spark(), "spark", "Artifacts", libraries, "clash");
        Running heddle =
            comparison.start(Submit.client(), "heddle", "Artifacts", libraries, "clash")) {
      Result result = heddle.result();
      assertThat(result.failedWith(1)).contains("another version of library/Version.class");
      assertThat(spark.result().succeeded())
          .containsExactlyElementsOf((result.stdout() + "two").lines().toList())
          .contains("single class: single");
    }
  }

  private Path libraries() throws IOException {
    library("one", "Version");
    library("two", "Version");
    library("other", "Other");
    try (FileSystem jar = FileSystems.newFileSystem(library("single", "Single"))) {
      Files.copy(jar.getPath("library/Single.class"), directory.resolve("Single.class"));
    }
    return directory;
  }

  private Path library(String folder, String type) throws IOException {
    String source =
        "package library; public class %s { public String toString() { return \"%s\"; } }";
    return Jars.compile(
        Files.createDirectories(directory.resolve(folder)).resolve("library.jar"),
        Map.of("library." + type, source.formatted(type, folder)));
  }
}
