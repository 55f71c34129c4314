package dev.heddle.bootstrap.logging;

import java.util.List;
import java.util.Map;
import org.apache.logging.slf4j.SLF4JServiceProvider;
import org.slf4j.ILoggerFactory;
import org.slf4j.Logger;
import org.slf4j.event.Level;
import org.slf4j.helpers.NOPLogger;

/**
 * Binds SLF4J to Log4j, but does not start Log4j just to learn that the engine's loggers are quiet.
 * That saves every JVM about a quarter of a second.
 */
public final class DeferringProvider extends SLF4JServiceProvider implements ILoggerFactory {
  /** At DEBUG these print every frame, and so the application's secret and its tokens. */
  private static final List<String> FRAME_LOGGERS =
      List.of("io.grpc.netty.NettyClientHandler", "io.grpc.netty.NettyServerHandler");

  private final boolean configuredByUser = Logging.isConfiguredByUser();

  @Override
  public ILoggerFactory getLoggerFactory() {
    return this;
  }

  @Override
  public Logger getLogger(String name) {
    if (FRAME_LOGGERS.contains(name)) {
      return NOPLogger.NOP_LOGGER;
    }
    for (Map.Entry<String, Level> quiet : Logging.QUIET_LOGGERS) {
      if (!configuredByUser && name.startsWith(quiet.getKey())) {
        return new DeferredLogger(name, quiet.getValue(), this::fromLog4j);
      }
    }
    return fromLog4j(name);
  }

  /** Log4j is broken for good if it starts on an interrupted thread, such as a killed task's. */
  private Logger fromLog4j(String name) {
    boolean interrupted = Thread.interrupted();
    try {
      return super.getLoggerFactory().getLogger(name);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
