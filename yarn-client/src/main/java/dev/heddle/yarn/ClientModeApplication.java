package dev.heddle.yarn;

import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.ExecutorAllocator.FinalStatus;
import dev.heddle.driver.files.Resource;
import dev.heddle.driver.launch.Launch;
import dev.heddle.master.yarn.AccessLists;
import dev.heddle.master.yarn.Background;
import dev.heddle.master.yarn.ContainerFile;
import dev.heddle.master.yarn.ContainerPool;
import dev.heddle.master.yarn.ContainerSize;
import dev.heddle.master.yarn.ResourceManagerLink;
import dev.heddle.master.yarn.YarnApplication;
import dev.heddle.yarn.staging.Staging;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.client.api.YarnClientApplication;
import org.apache.hadoop.yarn.util.ConverterUtils;
import org.jspecify.annotations.Nullable;

/** Client mode: an unmanaged application, whose ApplicationMaster is this JVM. */
final class ClientModeApplication implements YarnApplication {
  private final Settings settings;
  private final List<Resource> resources;
  private final Configuration configuration;
  private final ClientModeExit exit;

  // What there is to undo so far, guarded by this.
  private @Nullable Client client;
  private @Nullable ApplicationId submitted;
  private @Nullable ContainerPool containers;
  private @Nullable Background<Staging> staging;

  ClientModeApplication(
      Launch launch, Settings settings, List<Resource> resources, Configuration configuration) {
    this.settings = settings;
    this.resources = resources;
    this.exit = new ClientModeExit(launch, this::end);
    this.configuration = configuration;
  }

  @Override
  public Attempt open() throws IOException {
    Client yarn = new Client(settings, configuration);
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
    // No container starts from this, but the ResourceManager takes its access lists.
    context.setAMContainerSpec(
        ContainerLaunchContext.newInstance(null, null, null, null, null, AccessLists.of(settings)));
    ApplicationId id = context.getApplicationId();
    Background<Staging> directory;
    Background<List<ContainerFile>> staged;
    synchronized (this) {
      exit.arm();
      client = yarn;
      directory =
          Background.start(
              "staging", () -> Staging.of(id.toString(), settings, yarn.configuration()));
      staging = directory;
      staged = Background.start("staging", () -> directory.await().create(resources, settings));
      yarn.submit(context);
      submitted = id;
    }
    ApplicationReport report = yarn.await(id, accepted -> accepted.getAMRMToken() != null);
    if (Client.hasEnded(report)) {
      throw new IOException(id + " ended before it began: " + report.getDiagnostics());
    }
    // The master's token goes to a separate user, to keep it from the program and its executors.
    UserGroupInformation master =
        UserGroupInformation.createRemoteUser(report.getCurrentApplicationAttemptId().toString());
    master.addToken(ConverterUtils.convertFromYarn(report.getAMRMToken(), new Text()));
    ContainerPool pool =
        ContainerPool.register(
            new ResourceManagerLink(
                yarn.configuration(), master, report.getCurrentApplicationAttemptId(), settings),
            settings);
    synchronized (this) {
      containers = pool;
    }
    pool.explainWaitsWith(wanted -> yarn.whyWaiting(id, wanted));
    pool.request(settings, settings.get(ResourceSettings.EXECUTOR_INSTANCES));
    List<ContainerFile> files = staged.await();
    yarn.tidying(directory.await()).start();
    return new Attempt(
        id.toString(),
        Optional.empty(),
        pool,
        files,
        directory.await().directory(),
        yarn.configuration());
  }

  @Override
  public void close(FinalStatus status, String diagnostics) {
    exit.end(status, diagnostics);
  }

  private synchronized void end(ClientModeExit.Verdict verdict) throws IOException {
    try (Client yarn = client) {
      try {
        if (containers != null) {
          containers.unregister(verdict.status(), verdict.diagnostics());
        } else if (yarn != null && submitted != null) {
          yarn.kill(submitted);
        }
      } finally {
        if (staging != null) {
          staging.await().delete();
        }
      }
    }
  }
}
