package dev.heddle.driver;

import dev.heddle.executor.task.Executor;
import dev.heddle.protocol.message.BlockSource;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where the executors run and how they are reached: all that differs between the modes. */
interface Deployment {
  /**
   * What the driver gives a deployment.
   *
   * @param startScheduler must be given the single thread on which the scheduler is to run
   */
  record Hooks(
      Consumer<ScheduledExecutorService> startScheduler,
      DriverEndpoint endpoint,
      BlockSource blocks,
      ExecutorAllocator.Listener listener) {}

  /** Returns once the application has an id, without waiting for executors. */
  void start(Hooks hooks) throws IOException;

  /** The executor that shares the driver's JVM, in local mode. */
  default Optional<Executor> localExecutor() {
    return Optional.empty();
  }

  String applicationId();

  Optional<String> attemptId();

  /**
   * Ends the executors and the scheduler's thread.
   *
   * @param failure null if the application succeeded
   * @param lastStep to run while the scheduler's thread is still there
   */
  void stop(@Nullable String failure, Runnable lastStep) throws IOException, InterruptedException;
}
