package dev.heddle.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.settings.MonitoringSettings;
import dev.heddle.bootstrap.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsConfigurationTest {
  @Test
  void aFileFromWindowsKeepsItsFirstLine(@TempDir Path directory) throws IOException {
    Path file = directory.resolve("metrics.properties");
    Files.writeString(file, "\uFEFF*.sink.csv.class=a.Sink\r\n\r\n*.sink.csv.period = 5\r\n");
    Settings settings =
        new Settings(Map.of(MonitoringSettings.METRICS_FILE.key(), file.toString()));

    assertThat(MetricsConfiguration.of(settings, "driver").sinks().get("csv"))
        .isEqualTo(Map.of("class", "a.Sink", "period", "5"));
  }
}
