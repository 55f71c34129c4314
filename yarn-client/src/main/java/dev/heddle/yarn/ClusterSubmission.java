package dev.heddle.yarn;

import dev.heddle.bootstrap.jvm.ExitCause;
import dev.heddle.bootstrap.loading.ApplicationClassLoader;
import dev.heddle.bootstrap.loading.UserProgram;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.JvmSettings;
import dev.heddle.bootstrap.settings.SecuritySettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.driver.files.DriverFiles;
import dev.heddle.driver.files.Resource;
import dev.heddle.driver.files.Resources;
import dev.heddle.master.security.DelegationTokens;
import dev.heddle.master.security.Login;
import dev.heddle.master.yarn.ApplicationPlan;
import dev.heddle.master.yarn.ContainerFile;
import dev.heddle.master.yarn.ContainerSize;
import dev.heddle.master.yarn.LaunchContexts;
import dev.heddle.yarn.staging.Staging;
import dev.heddle.yarn.staging.Tidying;
import dev.heddle.yarn.version.ContainerChoice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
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

  /** The ApplicationMaster alone gets the keytab, under this name. */
  private static final String KEYTAB = "__heddle_keytab__";

  private final Client client;
  private final ApplicationSubmissionContext context;
  private final ApplicationId id;
  private final Staging staging;
  private final Tidying tidying;
  private State state = State.STAGING;

  private ClusterSubmission(Client client, ApplicationSubmissionContext context, Settings settings)
      throws IOException {
    this.client = client;
    this.context = context;
    this.id = context.getApplicationId();
    this.staging = Staging.of(id.toString(), settings, client.configuration());
    this.tidying = client.tidying(staging);
  }

  /** Submits and follows the application, and returns the status to exit with. */
  public static int run(UserProgram program, Settings given, List<Resource> resources)
      throws IOException {
    Settings settings =
        given.with(ApplicationSettings.CONTAINER_JARS, Resources.containerJars(resources));
    try (Client client = new Client(settings)) {
      DriverOutput output = new DriverOutput(settings, client.configuration());
      Credentials credentials = tokens(client, settings, resources);
      credentials.addAll(output.credentials());
      ClusterSubmission submission = submit(client, program, settings, resources, credentials);
      if (!settings.get(YarnSettings.WAIT_FOR_COMPLETION)) {
        submission.finish(false);
        submission.tidying.hurry();
        return 0;
      }
      return output.conclude(submission.awaitEnd(output::observe));
    }
  }

  /** Stages and submits an application whose ApplicationMaster gets {@code credentials}. */
  static ClusterSubmission submit(
      Client client,
      UserProgram program,
      Settings settings,
      List<Resource> resources,
      Credentials credentials)
      throws IOException {
    YarnClientApplication application = client.create();
    for (ContainerSize size :
        List.of(ContainerSize.ofDriver(settings), ContainerSize.ofExecutor(settings))) {
      size.requireWithin(application.getNewApplicationResponse().getMaximumResourceCapability());
    }
    ClusterSubmission submission =
        new ClusterSubmission(client, application.getApplicationSubmissionContext(), settings);
    ShutdownHookManager.get()
        .addShutdownHook(submission::exiting, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
    List<ContainerFile> files = submission.staging.create(resources, settings);
    List<ContainerFile> masterFiles = new ArrayList<>(files);
    Settings masterSettings = settings;
    if (Login.hasKeytab(settings)) {
      Resource keytab = new Resource(Resource.Kind.FILE, Login.keytab(settings).toUri(), KEYTAB);
      masterFiles.addAll(submission.staging.upload(List.of(keytab), "keytab"));
      masterSettings = settings.with(SecuritySettings.KEYTAB, KEYTAB);
    }
    new ApplicationPlan(program, masterSettings, files, submission.staging.directory())
        .addTo(credentials);
    submission.send(
        settings,
        new LaunchContexts(
                settings,
                masterFiles,
                submission.id.toString(),
                submission.staging.directory(),
                client.configuration())
            .applicationMaster(
                credentials, ContainerChoice.command(program.mainClass(), settings)));
    submission.tidying.start();
    return submission;
  }

  /** What the application authenticates with. Token providers may be in its jars. */
  static Credentials tokens(Client client, Settings settings, List<Resource> resources)
      throws IOException {
    List<Path> jars =
        DelegationTokens.areFetchedHere() ? DriverFiles.jars(resources, settings) : List.of();
    ClassLoader loader =
        new ApplicationClassLoader(
            jars,
            settings.get(JvmSettings.DRIVER_CLASS_PATH),
            false,
            Client.class.getClassLoader());
    return new DelegationTokens(settings, client.configuration(), loader).forSubmission();
  }

  private synchronized void send(Settings settings, ContainerLaunchContext master)
      throws IOException {
    if (state == State.DONE) {
      throw new IOException("Stopped before the application was submitted.");
    }
    context.setAMContainerSpec(master);
    ResourceRequest request =
        ResourceRequest.newInstance(
            Priority.newInstance(0),
            ResourceRequest.ANY,
            ContainerSize.ofDriver(settings).resource(),
            1);
    settings.find(YarnSettings.MASTER_LABEL).ifPresent(request::setNodeLabelExpression);
    context.setAMContainerResourceRequests(List.of(request));
    settings.find(YarnSettings.MAX_ATTEMPTS).ifPresent(context::setMaxAppAttempts);
    settings
        .find(YarnSettings.FAILURE_WINDOW)
        .ifPresent(window -> context.setAttemptFailuresValidityInterval(window.toMillis()));
    client.submit(context);
    state = State.SUBMITTED;
  }

  ApplicationId id() {
    return id;
  }

  /** The observer sees each report before the last. */
  ApplicationReport awaitEnd(Consumer<ApplicationReport> observer) throws IOException {
    ApplicationReport report =
        client.await(
            id,
            running -> {
              observer.accept(running);
              return false;
            });
    finish(true);
    return report;
  }

  synchronized void kill() throws IOException {
    client.kill(id);
    state = State.DONE;
    System.err.println("Killed application " + id);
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
        kill();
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
