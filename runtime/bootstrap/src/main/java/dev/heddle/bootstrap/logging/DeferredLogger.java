package dev.heddle.bootstrap.logging;

import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.Logger;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;

/** A logger that uses its default level until Log4j has started, and starts Log4j only to write. */
final class DeferredLogger extends LegacyAbstractLogger {
  private static final long serialVersionUID = 1;

  private final Level defaultLevel;
  private final transient ILoggerFactory log4j;
  private transient volatile @Nullable Logger delegate;

  DeferredLogger(String name, Level defaultLevel, ILoggerFactory log4j) {
    this.name = name;
    this.defaultLevel = defaultLevel;
    this.log4j = log4j;
  }

  @Override
  public boolean isEnabledForLevel(Level level) {
    return Logging.log4jStarted
        ? delegate().isEnabledForLevel(level)
        : level.toInt() >= defaultLevel.toInt();
  }

  @Override
  public boolean isTraceEnabled() {
    return isEnabledForLevel(Level.TRACE);
  }

  @Override
  public boolean isDebugEnabled() {
    return isEnabledForLevel(Level.DEBUG);
  }

  @Override
  public boolean isInfoEnabled() {
    return isEnabledForLevel(Level.INFO);
  }

  @Override
  public boolean isWarnEnabled() {
    return isEnabledForLevel(Level.WARN);
  }

  @Override
  public boolean isErrorEnabled() {
    return isEnabledForLevel(Level.ERROR);
  }

  @Override
  protected String getFullyQualifiedCallerName() {
    return DeferredLogger.class.getName();
  }

  @Override
  protected void handleNormalizedLoggingCall(
      Level level,
      @Nullable Marker marker,
      String pattern,
      Object @Nullable [] arguments,
      @Nullable Throwable cause) {
    delegate()
        .atLevel(level)
        .setCause(cause)
        .log(pattern, arguments == null ? new Object[0] : arguments);
  }

  private Logger delegate() {
    Logger known = delegate;
    if (known == null) {
      known = log4j.getLogger(name);
      delegate = known;
    }
    return known;
  }
}
