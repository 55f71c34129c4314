package dev.heddle.master.yarn;

import dev.heddle.bootstrap.settings.SecuritySettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.ExecutorAllocator;
import dev.heddle.master.security.Login;
import dev.heddle.master.security.TokenRenewal;
import dev.heddle.master.yarn.YarnApplication.Attempt;
import dev.heddle.protocol.security.ApplicationSecret;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Runs one driver's executors in YARN containers. */
public final class YarnAllocator implements ExecutorAllocator {
  private record Started(Attempt attempt, ExecutorLauncher launcher) {}

  private final Settings settings;
  private final YarnApplication application;
  private final Background<byte[]> secret;
  private volatile int target;
  private volatile @Nullable Started started;

  public YarnAllocator(Settings settings, YarnApplication application, Callable<byte[]> secret) {
    this.settings = settings;
    this.application = application;
    this.secret = Background.start("application-secret", secret);
  }

  /** A secret that demands TLS if the settings ask for it or the cluster is Kerberized. */
  public static byte[] newSecret(Settings settings, Configuration configuration) {
    return ApplicationSecret.generate(
        SecuritySettings.asksForEncryption(settings) || Login.isKerberized(configuration));
  }

  @Override
  public byte[] secret() {
    try {
      return secret.await().clone();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void start(CompletableFuture<String> driverAddress, Listener listener) {
    try {
      Attempt attempt = application.open();
      ExecutorLauncher launcher =
          new ExecutorLauncher(settings, attempt, secret(), driverAddress, listener);
      started = new Started(attempt, launcher);
      attempt.containers().request(settings, target);
      attempt.containers().attach(launcher);
      TokenRenewal.start(settings, attempt.configuration());
      TokenRenewal.subscribe(launcher::renewed);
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
      running.attempt().containers().setTarget(executors);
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
  public void preferHosts(Map<String, Integer> tasksByHost) {
    Started running = started;
    if (running != null) {
      running.attempt().containers().prefer(new InputHosts(tasksByHost));
    }
  }

  @Override
  public void registered(int executorId) {
    Objects.requireNonNull(started).launcher().registered(executorId);
  }

  @Override
  public void track(String address) {
    Objects.requireNonNull(started).attempt().containers().track(address);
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
