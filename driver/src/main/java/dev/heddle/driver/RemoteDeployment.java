package dev.heddle.driver;

import dev.heddle.bootstrap.jvm.Daemons;
import dev.heddle.bootstrap.settings.SchedulerSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.ExecutorAllocator.FinalStatus;
import dev.heddle.protocol.security.ApplicationSecret;
import dev.heddle.protocol.transport.BlockService;
import dev.heddle.protocol.transport.ControlStream;
import dev.heddle.protocol.transport.Transport;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/** Executors in processes of their own, started by an allocator and connected over gRPC. */
final class RemoteDeployment implements Deployment {
  private static final int MOST_NETWORK_THREADS = 4;

  private final ScheduledExecutorService schedulerThread = SchedulerLoop.newThread();
  private final Settings settings;
  private final ExecutorAllocator allocator;
  private final int initialExecutors;
  private final CompletableFuture<Transport> transport = new CompletableFuture<>();

  RemoteDeployment(Settings settings, ExecutorAllocator allocator, int initialExecutors) {
    this.settings = settings;
    this.allocator = allocator;
    this.initialExecutors = initialExecutors;
  }

  /** Loading gRPC takes about as long as submitting to YARN, so the two overlap. */
  @Override
  public void start(Hooks hooks) throws IOException {
    CompletableFuture<String> address = new CompletableFuture<>();
    allocator.setTarget(initialExecutors);
    Daemons.start("heddle-server-start", () -> serve(hooks, address));
    try {
      allocator.start(address, hooks.listener());
    } catch (Throwable refused) {
      address.whenComplete((bound, error) -> closeThreads());
      throw refused;
    }
    try {
      address.join();
    } catch (CompletionException e) {
      String message =
          "The driver cannot listen: %s. Check SPARK_LOCAL_IP, spark.driver.bindAddress and spark.driver.port."
              .formatted(e.getCause());
      allocator.stop(FinalStatus.FAILED, message);
      closeThreads();
      throw new IOException(message, e.getCause());
    }
  }

  private void serve(Hooks hooks, CompletableFuture<String> address) {
    try {
      int threads = Math.min(MOST_NETWORK_THREADS, Runtime.getRuntime().availableProcessors());
      // The scheduler must time out before the network does, since it decides who is to blame.
      Duration silence = settings.get(SchedulerSettings.NETWORK_TIMEOUT).plusSeconds(10);
      Transport network = new Transport("heddle-network", threads, silence);
      transport.complete(network);
      hooks.startScheduler().accept(schedulerThread);
      Optional<String> bound = SchedulerSettings.driverBinding(settings);
      int port =
          network.serve(
              new Transport.Binding(
                  bound.orElse(null),
                  settings.get(SchedulerSettings.DRIVER_PORT),
                  settings.get(SchedulerSettings.PORT_RETRIES)),
              new ApplicationSecret(allocator.secret()),
              ControlStream.service(hooks.endpoint()::accept),
              new BlockService(hooks.blocks(), settings).definition());
      address.complete(Transport.address(SchedulerSettings.driverHost(settings), port));
    } catch (Throwable failure) {
      address.completeExceptionally(failure);
    }
  }

  @Override
  public String applicationId() {
    return allocator.applicationId();
  }

  @Override
  public Optional<String> attemptId() {
    return allocator.attemptId();
  }

  /** Stops the allocator first, or it would replace the executors as they exit. */
  @Override
  public void stop(@Nullable String failure, Runnable lastStep) {
    try {
      allocator.stop(
          failure == null ? FinalStatus.SUCCEEDED : FinalStatus.FAILED,
          Objects.requireNonNullElse(failure, ""));
    } finally {
      lastStep.run();
      closeThreads();
    }
  }

  private void closeThreads() {
    schedulerThread.shutdownNow();
    transport.thenAccept(Transport::close);
  }
}
