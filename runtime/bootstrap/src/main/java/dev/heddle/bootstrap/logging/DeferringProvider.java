package dev.heddle.bootstrap.logging;

import java.util.Map;
import org.apache.logging.slf4j.SLF4JServiceProvider;
import org.slf4j.ILoggerFactory;
import org.slf4j.Logger;
import org.slf4j.event.Level;

/**
 * Binds SLF4J to Log4j, but does not start Log4j just to learn that the engine's loggers are quiet.
 * That saves every JVM about a quarter of a second.
 */
public final class DeferringProvider extends SLF4JServiceProvider implements ILoggerFactory {
  private final boolean configuredByUser = Logging.isConfiguredByUser();

  @Override
  public ILoggerFactory getLoggerFactory() {
    return configuredByUser ? super.getLoggerFactory() : this;
  }

  @Override
  public Logger getLogger(String name) {
    ILoggerFactory log4j = super.getLoggerFactory();
    for (Map.Entry<String, Level> quiet : Logging.QUIET_LOGGERS) {
      if (name.startsWith(quiet.getKey())) {
        return new DeferredLogger(name, quiet.getValue(), log4j);
      }
    }
    return log4j.getLogger(name);
  }
}
