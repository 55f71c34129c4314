package dev.heddle.bootstrap.logging;

import java.net.URI;
import java.util.Map;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.ConfigurationFactory;
import org.apache.logging.log4j.core.config.ConfigurationSource;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilder;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** Gives Log4j Heddle's defaults when the user has none. Named in log4j2.component.properties. */
public final class DefaultConfigurationFactory extends ConfigurationFactory {
  public DefaultConfigurationFactory() {
    Logging.log4jStarted = true;
  }

  @Override
  protected String[] getSupportedTypes() {
    return new String[] {"*"};
  }

  @Override
  public @Nullable Configuration getConfiguration(
      LoggerContext context, ConfigurationSource source) {
    return null;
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
                    .newLayout("PatternLayout")
                    .addAttribute("pattern", "%d{yy/MM/dd HH:mm:ss} %p %c{1}: %m%n%ex")));
    builder.add(builder.newRootLogger("INFO").add(builder.newAppenderRef("console")));
    for (Map.Entry<String, Level> logger : Logging.QUIET_LOGGERS) {
      builder.add(builder.newLogger(logger.getKey(), logger.getValue().name()));
    }
    return builder.build(false);
  }
}
