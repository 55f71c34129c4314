package dev.heddle.master.yarn;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.master.driver.ExecutorAllocator;
import dev.heddle.master.yarn.YarnApplication.Attempt;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Runs one driver's executors in YARN containers. */
public final class YarnAllocator implements ExecutorAllocator {
  private record Started(Attempt attempt, ExecutorLauncher launcher) {}

  private final Settings settings;
  private final YarnApplication application;
  private final ContainerSize size;
  private final byte[] secret = new byte[32];
  private volatile int target;
  private volatile @Nullable Started started;

  public YarnAllocator(Settings settings, YarnApplication application) {
    this.settings = settings;
    this.application = application;
    this.size = ContainerSize.ofExecutor(settings);
    new SecureRandom().nextBytes(secret);
  }

  @Override
  public byte[] secret() {
    return secret.clone();
  }

  @Override
  public void start(CompletableFuture<String> driverAddress, Listener listener) {
    try {
      Attempt attempt = application.open();
      ExecutorLauncher launcher =
          new ExecutorLauncher(settings, attempt, secret, driverAddress, listener);
      started = new Started(attempt, launcher);
      attempt.containers().request(size, target);
      attempt.containers().attach(launcher);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  @Override
  public String applicationId() {
    return Objects.requireNonNull(started).attempt().applicationId();
  }

  @Override
  public Optional<String> attemptId() {
    return Objects.requireNonNull(started).attempt().number();
  }

  @Override
  public void setTarget(int executors) {
    target = executors;
    Started running = started;
    if (running != null) {
      running.attempt().containers().request(size, executors);
    }
  }

  @Override
  public void release(int executorId) {
    Started running = started;
    if (running != null) {
      running.launcher().release(executorId);
    }
  }

  @Override
  public void avoidHosts(Set<String> hosts) {
    Started running = started;
    if (running != null) {
      running.attempt().containers().avoid(hosts);
    }
  }

  @Override
  public void stop(FinalStatus status, String diagnostics) {
    Started running = started;
    if (running != null) {
      running.launcher().close();
      application.close(status, diagnostics);
      running.attempt().containers().detach();
    }
  }
}
