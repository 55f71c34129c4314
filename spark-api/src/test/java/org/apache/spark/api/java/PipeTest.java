package org.apache.spark.api.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Programs that do not read or write in step with their input. */
class PipeTest extends LocalContext {
  private JavaRDD<Integer> endless() {
    return numbers(1, 1).flatMap(n -> Stream.iterate(0, next -> next + 1).iterator());
  }

  @Test
  void aProgramMayStopReading() {
    assertThat(endless().pipe("head -n 2").collect()).containsExactly("0", "1");
  }

  @Test
  void aProgramEndsWithItsTask() {
    String pid = endless().pipe(List.of("sh", "-c", "echo $$; exec cat")).first();
    ProcessHandle.of(Long.parseLong(pid)).ifPresent(process -> process.onExit().join());
    assertThat(ProcessHandle.of(Long.parseLong(pid))).isEmpty();
  }

  @Test
  void aFailureOfTheInputIsTheTasks() {
    assertThatThrownBy(() -> numbers(100_000, 1).map(n -> 1 / (n - 99_999)).pipe("cat").count())
        .hasRootCauseInstanceOf(ArithmeticException.class);
  }

  @Test
  void aMissingProgramIsNamed() {
    assertThatThrownBy(() -> numbers(1, 1).pipe("no-such-program").count())
        .hasMessageContaining("Cannot run program \"no-such-program\"");
  }
}
