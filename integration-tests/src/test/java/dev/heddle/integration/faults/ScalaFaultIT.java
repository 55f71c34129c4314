package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.api.Release;
import dev.heddle.integration.harness.Result;
import dev.heddle.integration.harness.Submit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class ScalaFaultIT {
  @ParameterizedTest
  @EnumSource
  void aCachedOwnRddOverItsOwnShuffleOutlivesAnExecutor(Release release) {
    Result result =
        Submit.client()
            .flags("--num-executors", 2)
            .jar(release.scalaPrograms())
            .run("dev.heddle.scalaprograms.Recovery");
    assertThat(result.succeeded())
        .containsExactly(
            "rows, and their sum: (24,4324)", "as before: true", "written again: true");
    assertThat(result.stderr()).contains("Lost executor");
  }
}
