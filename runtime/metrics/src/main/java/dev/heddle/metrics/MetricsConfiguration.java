package dev.heddle.metrics;

import dev.heddle.bootstrap.settings.MonitoringSettings;
import dev.heddle.bootstrap.settings.Settings;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;

/**
 * What {@code metrics.properties} and the settings say of one kind of process. Reading it loads
 * none of Dropwizard's classes.
 *
 * @param sinks by name, each sink's options, which include {@code class}
 * @param sources by name, each source's options, which include {@code class}
 */
public record MetricsConfiguration(Map<String, Properties> sinks, Map<String, Properties> sources) {
  static final String CLASS = "class";

  /**
   * The instance is {@code driver} or {@code executor}. Its own keys win over those of {@code *}.
   */
  public static MetricsConfiguration of(Settings settings, String instance) {
    Properties all = read(settings);
    all.putAll(settings.family(MonitoringSettings.METRICS));
    return new MetricsConfiguration(
        group(all, instance, ".sink."), group(all, instance, ".source."));
  }

  private static Properties read(Settings settings) {
    Optional<String> file = settings.find(MonitoringSettings.METRICS_FILE);
    Properties properties = new Properties();
    try (InputStream in =
        file.isPresent()
            ? new FileInputStream(file.get())
            : ClassLoader.getSystemResourceAsStream("metrics.properties")) {
      if (in != null) {
        // Windows editors add UTF-8's byte order mark, which would become part of the first key.
        String text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        properties.load(new StringReader(text.replace("\u00ef\u00bb\u00bf", "")));
      }
    } catch (IOException | IllegalArgumentException e) {
      System.err.println(
          "Warning: cannot read the sinks of metrics from "
              + file.orElse("metrics.properties")
              + ": "
              + e.getMessage()
              + ". Check spark.metrics.conf. A container needs the file too: ship it with --files.");
    }
    return properties;
  }

  private static Map<String, Properties> group(Properties all, String instance, String kind) {
    Map<String, Properties> groups = new TreeMap<>();
    for (String owner : List.of("*", instance)) {
      String prefix = owner.concat(kind);
      for (String key : all.stringPropertyNames()) {
        int dot = key.lastIndexOf('.');
        if (key.startsWith(prefix) && dot > prefix.length()) {
          groups
              .computeIfAbsent(key.substring(prefix.length(), dot), name -> new Properties())
              .setProperty(key.substring(dot + 1), all.getProperty(key).strip());
        }
      }
    }
    // As on Spark, options without a class configure nothing.
    for (String name : List.copyOf(groups.keySet())) {
      if (!groups.getOrDefault(name, new Properties()).containsKey(CLASS)) {
        groups.remove(name);
      }
    }
    return groups;
  }
}
