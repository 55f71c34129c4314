package dev.heddle.bootstrap.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JvmOptionsTest {
  @ParameterizedTest
  @CsvSource({
    "64, 1, -Dnothing, UseSerialGC, 16",
    "2048, 1, -Dnothing, UseSerialGC, 512",
    "2048, 1, -Xmn1g, UseParallelGC, 1024",
    "2048, 1, -XX:NewRatio=1, UseParallelGC, 1024",
    "2048, 1, -XX:+UseG1GC, UseG1GC, 1228",
    "1027, 16, -Dnothing, UseParallelGC, 256",
    "2048, 16, -Dnothing, UseParallelGC, 512",
    "4608, 1, -Dnothing, UseParallelGC, 1152"
  })
  void theJvmStartsWithTheCollectorThatSuitsItsSize(
      long heap, int cores, String option, String collector, long young) throws Exception {
    assertThat(run(heap, cores, option, "-XX:+PrintFlagsFinal", "-version"))
        .containsPattern(collector + " += true")
        .containsPattern(" MaxNewSize += " + (young << 20))
        .doesNotContain("[gc");
  }

  @ParameterizedTest
  @CsvSource({
    "896, 512, 1, -Dnothing, 2, 2, 96",
    "1408, 1024, 4, -Dnothing, 4, 3, 208",
    "36044, 32768, 16, -Dnothing, 13, 9, 1024",
    "896, 512, 1, -XX:ActiveProcessorCount=64, 43, 18, 96",
    "896, 512, 1, -XX:CompressedClassSpaceSize=320m, 2, 2, 320"
  })
  void aContainersJvmIsSizedForTheContainerAndNotForItsHost(
      long memory, long heap, int cores, String option, int collectors, int compilers, long classes)
      throws Exception {
    JvmOptions options = new JvmOptions(List.of(option), Map.of());
    List<String> words = new ArrayList<>(List.of("-XX:ActiveProcessorCount=64", "-Xshare:on"));
    words.addAll(options.within(new ContainerLimits(memory, heap, cores)));
    words.addAll(List.of("-XX:+UseParallelGC", option, "-XX:+PrintFlagsFinal", "-version"));
    assertThat(run(64, 1, words.toArray(new String[0])))
        .containsPattern(" ParallelGCThreads += " + collectors + " ")
        .containsPattern(" CICompilerCount += " + compilers + " ")
        .containsPattern(" CompressedClassSpaceSize += " + (classes << 20) + " ");
  }

  @ParameterizedTest
  @CsvSource({"@, -XX:+UseG1GC", "-XX:VMOptionsFile=, -XX:+UseG1GC", "-XX:Flags=, +UseG1GC"})
  void aFileOfOptionsMayNameTheCollector(String prefix, String content, @TempDir Path directory)
      throws Exception {
    Path file = Files.writeString(directory.resolve("options"), content);
    assertThat(run(64, 1, prefix + file, "-XX:+PrintFlagsFinal", "-version"))
        .containsPattern("UseG1GC += true");
  }

  @ParameterizedTest
  @CsvSource({"-Dnothing, 32", "-Xss4m, 32", "-Xss256m, 256", "-XX:ThreadStackSize=65536, 64"})
  void aTasksStackIsAtLeastWhatTheUserAsksFor(String option, String mebibytes) throws Exception {
    String classPath = System.getProperty("java.class.path");
    assertThat(run(64, 1, option, "-cp", classPath, Stack.class.getName())).isEqualTo(mebibytes);
  }

  static final class Stack {
    public static void main(String[] args) {
      System.out.print(TaskStacks.bytes() >> 20);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  @Timeout(120)
  void theYoungGenerationGrowsForAProgramThatKeepsRecentEntries(int cores) throws Exception {
    assertThat(
            run(1024, cores, "-cp", System.getProperty("java.class.path"), Recent.class.getName()))
        .isEqualTo("small, then large");
  }

  /** Runs until its young generation is large. */
  static final class Recent {
    public static void main(String[] args) {
      HeapGrowth.watch();
      MemoryPoolMXBean eden =
          ManagementFactory.getMemoryPoolMXBeans().stream()
              .filter(pool -> pool.getName().contains("Eden"))
              .findAny()
              .orElseThrow();
      System.out.print(eden.getUsage().getCommitted() < 72 << 20 ? "small" : "large");
      Object[] recent = new Object[300_000];
      while (eden.getUsage().getCommitted() < 72 << 20) {
        Arrays.setAll(recent, index -> new byte[40]);
      }
      System.out.print(", then large");
    }
  }

  private static String run(long heap, int cores, String... words) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        new JvmOptions(List.of(words), Map.of()).forWork(Arrangement.current(), heap, heap, cores));
    Process java = new ProcessBuilder(command).redirectErrorStream(true).start();
    String printed = new String(java.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(java.waitFor()).isZero();
    return printed;
  }
}
