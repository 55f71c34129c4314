package org.apache.spark.internal;

import dev.heddle.types.bridge.ScalaCollections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.logging.log4j.CloseableThreadContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import scala.Function0;
import scala.StringContext;
import scala.collection.immutable.Seq;
import scala.runtime.BoxedUnit;

/**
 * The trait that gives a class a logger of its own name. A Scala class that mixes it in overrides
 * each method to call the static twin, so the static methods do the work. Logging is set up before
 * the program starts, which leaves nothing to initialize.
 */
@SuppressWarnings("try")
public interface Logging {
  static void $init$(Logging self) {}

  /** A Scala class keeps its logger in a field. */
  @Nullable Logger org$apache$spark$internal$Logging$$log_();

  void org$apache$spark$internal$Logging$$log__$eq(Logger log);

  default String logName() {
    return logName$(this);
  }

  static String logName$(Logging self) {
    String name = self.getClass().getName();
    return name.endsWith("$") ? name.substring(0, name.length() - 1) : name;
  }

  default Logger log() {
    return log$(this);
  }

  static Logger log$(Logging self) {
    Logger log = self.org$apache$spark$internal$Logging$$log_();
    if (log == null) {
      log = LoggerFactory.getLogger(self.logName());
      self.org$apache$spark$internal$Logging$$log__$eq(log);
    }
    return log;
  }

  default void logTrace(Function0<String> message) {
    logTrace$(this, message);
  }

  static void logTrace$(Logging self, Function0<String> message) {
    write(self, Level.TRACE, message::apply, null);
  }

  default void logTrace(Function0<String> message, Throwable cause) {
    logTrace$(this, message, cause);
  }

  static void logTrace$(Logging self, Function0<String> message, Throwable cause) {
    write(self, Level.TRACE, message::apply, cause);
  }

  default void logDebug(Function0<String> message) {
    logDebug$(this, message);
  }

  static void logDebug$(Logging self, Function0<String> message) {
    write(self, Level.DEBUG, message::apply, null);
  }

  default void logDebug(Function0<String> message, Throwable cause) {
    logDebug$(this, message, cause);
  }

  static void logDebug$(Logging self, Function0<String> message, Throwable cause) {
    write(self, Level.DEBUG, message::apply, cause);
  }

  default void logInfo(Function0<String> message) {
    logInfo$(this, message);
  }

  static void logInfo$(Logging self, Function0<String> message) {
    write(self, Level.INFO, message::apply, null);
  }

  default void logInfo(Function0<String> message, Throwable cause) {
    logInfo$(this, message, cause);
  }

  static void logInfo$(Logging self, Function0<String> message, Throwable cause) {
    write(self, Level.INFO, message::apply, cause);
  }

  default void logWarning(Function0<String> message) {
    logWarning$(this, message);
  }

  static void logWarning$(Logging self, Function0<String> message) {
    write(self, Level.WARN, message::apply, null);
  }

  default void logWarning(Function0<String> message, Throwable cause) {
    logWarning$(this, message, cause);
  }

  static void logWarning$(Logging self, Function0<String> message, Throwable cause) {
    write(self, Level.WARN, message::apply, cause);
  }

  default void logError(Function0<String> message) {
    logError$(this, message);
  }

  static void logError$(Logging self, Function0<String> message) {
    write(self, Level.ERROR, message::apply, null);
  }

  default void logError(Function0<String> message, Throwable cause) {
    logError$(this, message, cause);
  }

  static void logError$(Logging self, Function0<String> message, Throwable cause) {
    write(self, Level.ERROR, message::apply, cause);
  }

  default boolean isTraceEnabled() {
    return isTraceEnabled$(this);
  }

  static boolean isTraceEnabled$(Logging self) {
    return self.log().isTraceEnabled();
  }

  default void initializeLogIfNecessary(boolean interpreter) {
    initializeLogIfNecessary$(this, interpreter);
  }

  static void initializeLogIfNecessary$(Logging self, boolean interpreter) {}

  default boolean initializeLogIfNecessary(boolean interpreter, boolean silent) {
    return initializeLogIfNecessary$(this, interpreter, silent);
  }

  static boolean initializeLogIfNecessary$(Logging self, boolean interpreter, boolean silent) {
    return false;
  }

  default boolean initializeLogIfNecessary$default$2() {
    return initializeLogIfNecessary$default$2$(this);
  }

  static boolean initializeLogIfNecessary$default$2$(Logging self) {
    return false;
  }

  default void initializeForcefully(boolean interpreter, boolean silent) {
    initializeForcefully$(this, interpreter, silent);
  }

  static void initializeForcefully$(Logging self, boolean interpreter, boolean silent) {}

  default void logTrace(LogEntry entry) {
    logTrace$(this, entry);
  }

  static void logTrace$(Logging self, LogEntry entry) {
    write(self, Level.TRACE, entry::message, null);
  }

  default void logTrace(LogEntry entry, Throwable cause) {
    logTrace$(this, entry, cause);
  }

  static void logTrace$(Logging self, LogEntry entry, Throwable cause) {
    write(self, Level.TRACE, entry::message, cause);
  }

  default void logDebug(LogEntry entry) {
    logDebug$(this, entry);
  }

  static void logDebug$(Logging self, LogEntry entry) {
    write(self, Level.DEBUG, entry::message, null);
  }

  default void logDebug(LogEntry entry, Throwable cause) {
    logDebug$(this, entry, cause);
  }

  static void logDebug$(Logging self, LogEntry entry, Throwable cause) {
    write(self, Level.DEBUG, entry::message, cause);
  }

  default void logInfo(LogEntry entry) {
    logInfo$(this, entry);
  }

  static void logInfo$(Logging self, LogEntry entry) {
    write(self, Level.INFO, entry::message, null);
  }

  default void logInfo(LogEntry entry, Throwable cause) {
    logInfo$(this, entry, cause);
  }

  static void logInfo$(Logging self, LogEntry entry, Throwable cause) {
    write(self, Level.INFO, entry::message, cause);
  }

  default void logWarning(LogEntry entry) {
    logWarning$(this, entry);
  }

  static void logWarning$(Logging self, LogEntry entry) {
    write(self, Level.WARN, entry::message, null);
  }

  default void logWarning(LogEntry entry, Throwable cause) {
    logWarning$(this, entry, cause);
  }

  static void logWarning$(Logging self, LogEntry entry, Throwable cause) {
    write(self, Level.WARN, entry::message, cause);
  }

  default void logError(LogEntry entry) {
    logError$(this, entry);
  }

  static void logError$(Logging self, LogEntry entry) {
    write(self, Level.ERROR, entry::message, null);
  }

  default void logError(LogEntry entry, Throwable cause) {
    logError$(this, entry, cause);
  }

  static void logError$(Logging self, LogEntry entry, Throwable cause) {
    write(self, Level.ERROR, entry::message, cause);
  }

  default void logBasedOnLevel(Level level, Function0<MessageWithContext> message) {
    logBasedOnLevel$(this, level, message);
  }

  static void logBasedOnLevel$(Logging self, Level level, Function0<MessageWithContext> message) {
    write(self, level, () -> message.apply().message(), null);
  }

  default LogStringContext LogStringContext(StringContext text) {
    return LogStringContext$(this, text);
  }

  static LogStringContext LogStringContext$(Logging self, StringContext text) {
    return new LogStringContext(text);
  }

  default MDC MDC(LogKey key, @Nullable Object value) {
    return MDC$(this, key, value);
  }

  static MDC MDC$(Logging self, LogKey key, @Nullable Object value) {
    return new MDC(key, value);
  }

  default void withLogContext(Map<String, String> context, Function0<BoxedUnit> body) {
    withLogContext$(this, context, body);
  }

  static void withLogContext$(
      Logging self, Map<String, String> context, Function0<BoxedUnit> body) {
    try (var added = CloseableThreadContext.putAll(context)) {
      body.apply();
    }
  }

  private static void write(
      Logging self, Level level, Supplier<String> message, @Nullable Throwable cause) {
    Logger log = self.log();
    if (log.isEnabledForLevel(level)) {
      log.atLevel(level).setCause(cause).log(message.get());
    }
  }

  /** Makes the message of a {@code log"..."} literal. */
  final class LogStringContext {
    private final StringContext text;

    LogStringContext(StringContext text) {
      this.text = text;
    }

    public MessageWithContext log(Seq<MDC> values) {
      List<String> parts = ScalaCollections.toJava(text.parts());
      StringBuilder message = new StringBuilder(StringContext.processEscapes(parts.get(0)));
      int next = 1;
      for (MDC value : ScalaCollections.toJava(values)) {
        message.append(value.value()).append(StringContext.processEscapes(parts.get(next++)));
      }
      return new MessageWithContext(message.toString(), Map.of());
    }
  }
}
