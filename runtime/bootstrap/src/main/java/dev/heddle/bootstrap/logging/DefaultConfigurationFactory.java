package dev.heddle.bootstrap.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.bootstrap.settings.InvalidSettingException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.URI;
import java.util.Map;
import java.util.Properties;
import org.apache.logging.log4j.core.Filter;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.ConfigurationException;
import org.apache.logging.log4j.core.config.ConfigurationFactory;
import org.apache.logging.log4j.core.config.ConfigurationSource;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilder;
import org.apache.logging.log4j.core.config.properties.PropertiesConfigurationBuilder;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/**
 * Gives Log4j Heddle's defaults when the user has none, and reads the user's properties as editors
 * save them. Named in log4j2.component.properties.
 */
public final class DefaultConfigurationFactory extends ConfigurationFactory {
  private static final String PROPERTIES = ".properties";

  /** What SQL logs, with the whole stack, of a failed write whose exception it then throws. */
  private static final String LOGGED_AND_THROWN =
      "Aborting (task|job [-0-9a-f]{36}\\.)|Job:? job_\\w+,? (Task: \\w+, Task attempt \\w+ )?aborted\\.";

  public DefaultConfigurationFactory() {
    Logging.log4jStarted = true;
  }

  @Override
  protected String[] getSupportedTypes() {
    return new String[] {PROPERTIES, "*"};
  }

  @Override
  public @Nullable Configuration getConfiguration(
      LoggerContext context, ConfigurationSource source) {
    if (!String.valueOf(source.getLocation()).endsWith(PROPERTIES)) {
      return null;
    }
    try (InputStream in = source.getInputStream()) {
      // Log4j would read Latin-1, and take a byte order mark for part of the first key.
      Properties properties = new Properties();
      properties.load(new StringReader(new String(in.readAllBytes(), UTF_8).replace("\uFEFF", "")));
      return new PropertiesConfigurationBuilder()
          .setConfigurationSource(source)
          .setRootProperties(properties)
          .setLoggerContext(context)
          .build();
    } catch (IOException | ConfigurationException | IllegalArgumentException e) {
      throw new InvalidSettingException(
          "Cannot use " + source.getLocation() + ": " + e.getMessage());
    }
  }

  @Override
  public @Nullable Configuration getConfiguration(
      LoggerContext context, String name, @Nullable URI location) {
    if (location != null || Logging.isConfiguredByUser()) {
      return null;
    }
    ConfigurationBuilder<?> builder = newConfigurationBuilder().setShutdownHook("disable");
    builder.add(
        builder
            .newAppender("console", "Console")
            .addAttribute("target", "SYSTEM_ERR")
            .addAttribute("follow", true)
            .add(
                builder
                    .newFilter("RegexFilter", Filter.Result.DENY, Filter.Result.NEUTRAL)
                    .addAttribute("regex", LOGGED_AND_THROWN))
            .add(
                builder
                    .newLayout("PatternLayout")
                    .addAttribute("pattern", "%d{yy/MM/dd HH:mm:ss} %p %c{1}: %m%n%ex")));
    builder.add(builder.newRootLogger("INFO").add(builder.newAppenderRef("console")));
    for (Map.Entry<String, Level> logger : Logging.QUIET_LOGGERS) {
      builder.add(builder.newLogger(logger.getKey(), logger.getValue().name()));
    }
    return builder.build(false);
  }
}
