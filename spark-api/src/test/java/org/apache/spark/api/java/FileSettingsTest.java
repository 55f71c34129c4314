package org.apache.spark.api.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What cannot be compared with Spark: refusals, and cases in which it loses rows. */
class FileSettingsTest {
  @TempDir Path directory;

  private static JavaSparkContext start(String key, String value) {
    return new JavaSparkContext(
        "local", "test", new SparkConf().set("spark.ui.enabled", "false").set(key, value));
  }

  private void write(String name) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    Files.writeString(directory.resolve(name), name);
  }

  @Test
  void aDamagedWholeFileTakesNoOtherWithIt() throws IOException {
    for (String name : List.of("a", "b.gz", "c", "d.gz", "e")) {
      write(name);
    }
    try (JavaSparkContext context = start("spark.files.ignoreCorruptFiles", "true")) {
      assertThat(context.wholeTextFiles(directory + "/*", 1).values().collect())
          .containsExactly("a", "c", "e");
    }
  }

  @Test
  void theProgramsOwnFailureIsNotTakenForDamage() throws IOException {
    write("a");
    try (JavaSparkContext context = start("spark.files.ignoreCorruptFiles", "true")) {
      JavaRDD<String> lines = context.textFile(directory.toString());
      assertThatThrownBy(() -> lines.foreach(line -> Files.readString(Path.of("/"))))
          .hasMessageContaining("IOException");
    }
  }

  @Test
  void whatIsRefusedIsRefusedInCodeToo() {
    assertThatThrownBy(() -> start("spark.plugins", "a.Plugin"))
        .hasMessageContaining("cannot honour spark.plugins");
    try (JavaSparkContext context = start("spark.plugins", "")) {
      assertThat(context.getConf().get("spark.executor.id")).isEqualTo("driver");
      assertThatThrownBy(
              SparkSession.builder().config("spark.sql.files.archive.reader.enabled", true)
                  ::getOrCreate)
          .hasMessageContaining("cannot honour spark.sql.files.archive.reader.enabled");
    }
  }

  @Test
  void aSessionRefusesFoldersThatItWouldMisread() throws IOException {
    write("stream/_spark_metadata/0");
    write("table/value=1/a");
    try (JavaSparkContext context = start("spark.plugins", "")) {
      SparkSession session = SparkSession.builder().sparkContext(context.sc()).getOrCreate();
      assertThatThrownBy(() -> session.read().textFile(directory + "/stream"))
          .hasMessageContaining("A stream wrote");
      assertThatThrownBy(() -> session.read().textFile(directory + "/table"))
          .hasMessageContaining("cannot be a partition folder");
    }
  }

  @Test
  @Timeout(60)
  void aCheckpointIsDeletedOnlyAfterItsRdd() {
    try (JavaSparkContext context =
        start("spark.cleaner.referenceTracking.cleanCheckpoints", "true")) {
      context.setCheckpointDir(directory.toString());
      JavaRDD<Integer> kept = checkpointed(context);
      Path dropped = Path.of(checkpointed(context).getCheckpointFile().get().replace("file:", ""));
      while (Files.exists(dropped)) {
        assertThat(kept.collect()).containsExactly(1, 2);
        System.gc();
      }
      assertThat(kept.collect()).containsExactly(1, 2);
    }
  }

  private static JavaRDD<Integer> checkpointed(JavaSparkContext context) {
    JavaRDD<Integer> numbers = context.parallelize(List.of(1, 2));
    numbers.checkpoint();
    numbers.count();
    return numbers;
  }
}
