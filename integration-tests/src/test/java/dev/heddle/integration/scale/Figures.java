package dev.heddle.integration.scale;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a benchmark's processes print, as lines of "name = number". Of several, the most counts. */
record Figures(Map<String, Double> byName) {
  static void print(String name, double value) {
    System.out.printf(Locale.ROOT, "%s = %.2f%n", name, value);
  }

  static Figures parse(List<String> lines) {
    Map<String, Double> byName = new LinkedHashMap<>();
    for (String line : lines) {
      String[] sides = line.split(" = ", -1);
      if (sides.length == 2) {
        byName.merge(sides[0], Double.valueOf(sides[1]), Math::max);
      }
    }
    return new Figures(byName);
  }

  double get(String name) {
    assertThat(byName).containsKey(name);
    return byName.get(name);
  }

  /** All that this process has written, to sockets and to files, as Linux counts it. */
  static long bytesWritten() throws IOException {
    return ofThisProcess("io", "wchar:");
  }

  static long mostBytesResident() throws IOException {
    return ofThisProcess("status", "VmHWM:") << 10;
  }

  private static long ofThisProcess(String file, String label) throws IOException {
    return Files.readAllLines(Path.of("/proc/self", file)).stream()
        .filter(line -> line.startsWith(label))
        .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
        .sum();
  }
}
