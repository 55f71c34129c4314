package dev.heddle.yarn;

import dev.heddle.bootstrap.jvm.ExitCause;
import dev.heddle.bootstrap.loading.UserProgram;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.master.yarn.ApplicationPlan;
import dev.heddle.master.yarn.ContainerFile;
import dev.heddle.master.yarn.ContainerSize;
import dev.heddle.master.yarn.ExitStatus;
import dev.heddle.master.yarn.LaunchContexts;
import dev.heddle.yarn.staging.Resource;
import dev.heddle.yarn.staging.Resources;
import dev.heddle.yarn.staging.Staging;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.client.api.YarnClientApplication;

/**
 * Cluster mode, from the submitter's side. Ctrl-C kills the application; losing the submitter in
 * any other way leaves it running.
 */
public final class ClusterSubmission {
  private enum State {
    STAGING,
    SUBMITTED,
    /** Nothing is left for this JVM to tidy. */
    DONE
  }

  private final Client client;
  private final ApplicationSubmissionContext context;
  private final ApplicationId id;
  private final Staging staging;
  private State state = State.STAGING;

  private ClusterSubmission(Client client, ApplicationSubmissionContext context, Settings settings)
      throws IOException {
    this.client = client;
    this.context = context;
    this.id = context.getApplicationId();
    this.staging = Staging.of(id.toString(), settings, client.configuration());
  }

  /** Submits and follows the application, and returns the status to exit with. */
  public static int run(UserProgram program, Settings given, List<Resource> resources)
      throws IOException {
    Settings settings =
        given.with(ApplicationSettings.CONTAINER_JARS, Resources.containerJars(resources));
    try (Client client = new Client(settings)) {
      YarnClientApplication application = client.create();
      for (ContainerSize size :
          List.of(ContainerSize.ofDriver(settings), ContainerSize.ofExecutor(settings))) {
        size.requireWithin(application.getNewApplicationResponse().getMaximumResourceCapability());
      }
      ClusterSubmission submission =
          new ClusterSubmission(client, application.getApplicationSubmissionContext(), settings);
      ShutdownHookManager.get()
          .addShutdownHook(submission::exiting, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
      submission.submit(program, settings, submission.staging.create(resources));
      return submission.follow(settings);
    }
  }

  private synchronized void submit(
      UserProgram program, Settings settings, List<ContainerFile> files) throws IOException {
    if (state == State.DONE) {
      throw new IOException("Stopped before the application was submitted.");
    }
    Credentials credentials = UserGroupInformation.getCurrentUser().getCredentials();
    new ApplicationPlan(program, settings, files, staging.directory()).addTo(credentials);
    context.setAMContainerSpec(
        new LaunchContexts(settings, files, id.toString(), credentials).applicationMaster());
    context.setResource(ContainerSize.ofDriver(settings).resource());
    settings.find(YarnSettings.MAX_ATTEMPTS).ifPresent(context::setMaxAppAttempts);
    client.submit(context);
    state = State.SUBMITTED;
  }

  private int follow(Settings settings) throws IOException {
    if (!settings.get(YarnSettings.WAIT_FOR_COMPLETION)) {
      finish(false);
      return 0;
    }
    ApplicationReport report = client.await(id, never -> false);
    finish(true);
    System.err.println("Application " + id + " ended: " + report.getFinalApplicationStatus());
    int status = ExitStatus.of(report.getFinalApplicationStatus(), report.getDiagnostics());
    if (status != 0) {
      System.err.println(report.getDiagnostics().strip());
    }
    return status;
  }

  private synchronized void finish(boolean deleteStaging) {
    try {
      if (state != State.DONE && deleteStaging) {
        staging.delete();
      }
    } catch (IOException e) {
      System.err.println("Warning: could not delete " + staging.directory() + ": " + e);
    }
    state = State.DONE;
  }

  private synchronized void exiting() {
    if (state == State.SUBMITTED && ExitCause.current() == ExitCause.INTERRUPT) {
      try {
        client.kill(id);
        System.err.println("Killed application " + id);
        state = State.DONE;
      } catch (IOException e) {
        System.err.println("Error: could not kill " + id + ": " + e.getMessage());
      }
    }
    if (state == State.SUBMITTED) {
      System.err.println("The application runs on. To stop it: spark-submit --kill " + id);
    }
    finish(state == State.STAGING);
  }
}
