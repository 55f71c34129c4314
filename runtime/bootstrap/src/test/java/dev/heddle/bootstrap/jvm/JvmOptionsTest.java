package dev.heddle.bootstrap.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmOptionsTest {
  @ParameterizedTest
  @CsvSource({
    "64, 1, -Dnothing, UseSerialGC, 64",
    "2048, 1, -Dnothing, UseSerialGC, 160",
    "2048, 1, -Xms32m, UseParallelGC, 32",
    "2048, 1, -Xmn1g, UseParallelGC, 2048",
    "2048, 1, -XX:+UseG1GC, UseG1GC, 2048",
    "2048, 2, -Dnothing, UseParallelGC, 2048",
    "4608, 1, -Dnothing, UseParallelGC, 4608"
  })
  void theJvmStartsWithTheCollectorThatSuitsItsSize(
      long heap, int cores, String option, String collector, long initialHeap) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(new JvmOptions(List.of(option), Map.of()).forWork(heap, heap, cores));
    Collections.addAll(command, "-XX:+PrintCommandLineFlags", "-version");
    Process java = new ProcessBuilder(command).redirectErrorStream(true).start();

    assertThat(new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .contains("-XX:+" + collector, "-XX:InitialHeapSize=" + (initialHeap << 20))
        .doesNotContain("[gc");
    assertThat(java.waitFor()).isZero();
  }
}
