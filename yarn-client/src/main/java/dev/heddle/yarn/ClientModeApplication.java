package dev.heddle.yarn;

import dev.heddle.bootstrap.jvm.ExitCause;
import dev.heddle.bootstrap.loading.UserProgram.Outcome;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.master.driver.ExecutorAllocator.FinalStatus;
import dev.heddle.master.yarn.Background;
import dev.heddle.master.yarn.ContainerFile;
import dev.heddle.master.yarn.ContainerPool;
import dev.heddle.master.yarn.ContainerSize;
import dev.heddle.master.yarn.ResourceManagerLink;
import dev.heddle.master.yarn.YarnApplication;
import dev.heddle.yarn.staging.Resource;
import dev.heddle.yarn.staging.Staging;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.client.api.YarnClientApplication;
import org.apache.hadoop.yarn.util.ConverterUtils;
import org.apache.hadoop.yarn.util.Records;
import org.jspecify.annotations.Nullable;

/**
 * Client mode: an unmanaged application, whose ApplicationMaster is this JVM. It ends when the
 * driver stops or, failing that, when the JVM exits.
 */
final class ClientModeApplication implements YarnApplication {
  private final Settings settings;
  private final List<Resource> resources;
  private final Supplier<Outcome> programOutcome;
  private final Runnable hook = () -> end(FinalStatus.SUCCEEDED, "");

  // What there is to undo so far, guarded by this.
  private @Nullable Client client;
  private @Nullable ApplicationId submitted;
  private @Nullable ContainerPool containers;
  private @Nullable Background<Staging> staging;

  ClientModeApplication(
      Settings settings, List<Resource> resources, Supplier<Outcome> programOutcome) {
    this.settings = settings;
    this.resources = resources;
    this.programOutcome = programOutcome;
  }

  @Override
  public Attempt open() throws IOException {
    Client yarn = new Client(settings);
    try {
      return start(yarn, yarn.create());
    } catch (IOException | RuntimeException e) {
      close(FinalStatus.FAILED, String.valueOf(e.getMessage()));
      yarn.close();
      throw e;
    }
  }

  /** Stages the files while YARN accepts the application and looks for containers. */
  private Attempt start(Client yarn, YarnClientApplication application) throws IOException {
    ContainerSize size = ContainerSize.ofExecutor(settings);
    size.requireWithin(application.getNewApplicationResponse().getMaximumResourceCapability());
    ApplicationSubmissionContext context = application.getApplicationSubmissionContext();
    context.setUnmanagedAM(true);
    context.setAMContainerSpec(Records.newRecord(ContainerLaunchContext.class));
    ApplicationId id = context.getApplicationId();
    Background<List<ContainerFile>> staged;
    synchronized (this) {
      ShutdownHookManager.get().addShutdownHook(hook, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
      client = yarn;
      Background<Staging> directory =
          Background.start(
              "staging", () -> Staging.of(id.toString(), settings, yarn.configuration()));
      staging = directory;
      staged = Background.start("staging", () -> directory.await().create(resources));
      yarn.submit(context);
      submitted = id;
    }
    ApplicationReport report = yarn.await(id, accepted -> accepted.getAMRMToken() != null);
    if (Client.hasEnded(report)) {
      throw new IOException(id + " ended before it began: " + report.getDiagnostics());
    }
    // A user of its own keeps the master's token from the program and its executors.
    UserGroupInformation master =
        UserGroupInformation.createRemoteUser(report.getCurrentApplicationAttemptId().toString());
    master.addToken(ConverterUtils.convertFromYarn(report.getAMRMToken(), new Text()));
    ContainerPool pool =
        ContainerPool.register(new ResourceManagerLink(yarn.configuration(), master), settings);
    synchronized (this) {
      containers = pool;
    }
    pool.request(size, settings.get(ResourceSettings.EXECUTOR_INSTANCES));
    return new Attempt(id.toString(), Optional.empty(), pool, staged.await(), yarn.configuration());
  }

  @Override
  public void close(FinalStatus status, String diagnostics) {
    end(status, diagnostics);
    if (!ShutdownHookManager.get().isShutdownInProgress()) {
      ShutdownHookManager.get().removeShutdownHook(hook);
    }
  }

  private synchronized void end(FinalStatus status, String diagnostics) {
    Client yarn = client;
    if (yarn == null) {
      return;
    }
    client = null;
    try (yarn) {
      try {
        if (containers != null) {
          unregister(containers, status, diagnostics);
        } else if (submitted != null) {
          yarn.kill(submitted);
        }
      } finally {
        if (staging != null) {
          staging.await().delete();
        }
      }
    } catch (IOException | RuntimeException e) {
      System.err.println("Warning: could not end the application tidily: " + e.getMessage());
    }
  }

  /** A context that is stopped by the JVM's exit takes its status from the cause of that. */
  private void unregister(ContainerPool pool, FinalStatus status, String diagnostics)
      throws IOException {
    Outcome outcome = programOutcome.get();
    if (outcome.status() != 0) {
      pool.unregister(FinalApplicationStatus.FAILED, outcome.failure());
    } else if (ExitCause.current() != ExitCause.PROGRAM) {
      pool.unregister(FinalApplicationStatus.KILLED, "The driver was stopped by a signal.");
    } else {
      pool.unregister(FinalApplicationStatus.valueOf(status.name()), diagnostics);
    }
  }
}
