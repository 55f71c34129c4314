package dev.heddle.bootstrap.logging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.settings.LogSettings;
import dev.heddle.bootstrap.settings.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RollingOutputTest {
  @TempDir Path directory;
  private final AtomicLong clock = new AtomicLong();
  private final Settings none = new Settings(Map.of());

  @Test
  void rollsBySizeAndKeepsTheNewest() throws IOException {
    Settings settings =
        none.with(LogSettings.ROLLING_STRATEGY, "size")
            .with(LogSettings.ROLLING_SIZE, "4")
            .with(LogSettings.ROLLING_RETAINED, "1");
    try (OutputStream out = new RollingOutput(directory.resolve("stdout"), settings, clock::get)) {
      for (String text : List.of("aa", "bb", "cc", "dd", "ee")) {
        out.write(text.getBytes(UTF_8));
      }
    }

    assertThat(directory.toFile().list()).containsExactlyInAnyOrder("stdout", "stdout.2");
    assertThat(directory.resolve("stdout.2")).hasContent("ccdd");
    assertThat(directory.resolve("stdout")).hasContent("ee");
  }

  @Test
  void rollsByTimeAndCompresses() throws IOException {
    Settings settings =
        none.with(LogSettings.ROLLING_STRATEGY, "time")
            .with(LogSettings.ROLLING_INTERVAL, "minutely")
            .with(LogSettings.ROLLING_COMPRESSION, "true");
    try (OutputStream out = new RollingOutput(directory.resolve("stdout"), settings, clock::get)) {
      for (char letter = 'a'; letter <= 'c'; letter++) {
        out.write(letter);
        clock.addAndGet(30_000);
      }
    }

    assertThat(new GZIPInputStream(Files.newInputStream(directory.resolve("stdout.1.gz"))))
        .hasContent("ab");
    assertThat(directory.resolve("stdout")).hasContent("c");
  }
}
