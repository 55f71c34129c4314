package org.apache.spark.api.java;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.SparkFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AddedFilesTest extends LocalContext {
  @Test
  void aFilesNameMayHoldAComma(@TempDir Path directory) throws IOException {
    context.addFile(Files.writeString(directory.resolve("Smith, Ann.txt"), "found").toString());
    assertThat(
            numbers(1, 1)
                .map(n -> Files.readString(Path.of(SparkFiles.get("Smith, Ann.txt"))))
                .first())
        .isEqualTo("found");
  }
}
