package org.apache.spark.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import org.junit.jupiter.api.Test;
import scala.Console$;

class SparkSessionTest {
  @Test
  void timeGivesTheResultAndPrintsToScalasConsole() {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (SparkSession session = SparkSession.builder().master("local").getOrCreate()) {
      String result = Console$.MODULE$.withOut(printed, () -> session.time(() -> "done"));
      assertThat(result).isEqualTo("done");
    }
    assertThat(printed.toString(UTF_8)).matches("Time taken: \\d+ ms\\R");
  }
}
