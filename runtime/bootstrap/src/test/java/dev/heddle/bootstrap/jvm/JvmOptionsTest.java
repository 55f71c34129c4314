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
    "64, 1, -Dnothing, UseSerialGC, 16",
    "2048, 1, -Dnothing, UseSerialGC, 512",
    "2048, 1, -Xmn1g, UseSerialGC, 1024",
    "2048, 1, -XX:NewRatio=1, UseSerialGC, 1024",
    "2048, 1, -XX:+UseG1GC, UseG1GC, 1228",
    "2048, 16, -Dnothing, UseParallelGC, 512",
    "4608, 1, -Dnothing, UseParallelGC, 1152"
  })
  void theJvmStartsWithTheCollectorThatSuitsItsSize(
      long heap, int cores, String option, String collector, long young) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(new JvmOptions(List.of(option), Map.of()).forWork(heap, heap, cores));
    Collections.addAll(command, "-XX:+PrintFlagsFinal", "-version");
    Process java = new ProcessBuilder(command).redirectErrorStream(true).start();

    assertThat(new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
        .containsPattern(collector + " += true")
        .containsPattern(" MaxNewSize += " + (young << 20))
        .doesNotContain("[gc");
    assertThat(java.waitFor()).isZero();
  }
}
