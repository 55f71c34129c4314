package dev.heddle.master.yarn;

import dev.heddle.bootstrap.jvm.ExitCause;
import dev.heddle.bootstrap.loading.UserProgram.Outcome;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.ExecutorAllocator.FinalStatus;
import dev.heddle.driver.files.Resource;
import dev.heddle.driver.files.Resources;
import dev.heddle.driver.launch.Launch;
import dev.heddle.driver.launch.WebProxy;
import dev.heddle.driver.text.Epilogue;
import dev.heddle.driver.text.Owner;
import dev.heddle.executor.process.ContainerCredentials;
import dev.heddle.master.output.OutputServer;
import dev.heddle.master.security.Login;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.ApplicationConstants.Environment;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ContainerId;

/**
 * The first container of a cluster-mode application. It asks for executors, calls the user's main,
 * and ends the application as main ended. YARN retries only an attempt that was lost.
 */
public final class ApplicationMaster implements YarnApplication, Launch.Container {
  private final ApplicationPlan plan;
  private final Launch launch;
  private final Optional<OutputServer> output;
  private final Background<Configuration> configuration;
  private final Background<Attempt> attempt;
  private final AtomicBoolean ending = new AtomicBoolean();

  private ApplicationMaster(Credentials credentials) throws IOException {
    this.plan = ApplicationPlan.readFrom(credentials);
    this.launch = new Launch(plan.settings(), resourcesOf(plan), Optional.of(this));
    this.output = OutputServer.ofThisContainer(credentials);
    this.configuration = Background.start("hadoop-login", this::logIn);
    this.attempt = Background.start("yarn-registration", this::register);
  }

  public static void main(String[] arguments) throws IOException {
    ApplicationMaster master = new ApplicationMaster(ContainerCredentials.ofThisContainer());
    Runtime.getRuntime().addShutdownHook(new Thread(master::exiting));
    master.runProgram();
  }

  /** The master that made the launch, if one did. */
  public static Optional<ApplicationMaster> of(Launch launch) {
    return launch.container().orElse(null) instanceof ApplicationMaster master
        ? Optional.of(master)
        : Optional.empty();
  }

  /** In a container, what was submitted lies in the working directory. */
  private static List<Resource> resourcesOf(ApplicationPlan plan) {
    List<String> jars = plan.settings().get(ApplicationSettings.CONTAINER_JARS);
    List<Resource> resources = new ArrayList<>();
    for (ContainerFile file : plan.files()) {
      Resource.Kind kind = jars.contains(file.name()) ? Resource.Kind.JAR : Resource.Kind.FILE;
      if (kind == Resource.Kind.JAR || !Resources.isHeddles(file.name())) {
        resources.add(
            new Resource(
                kind, Path.of(file.name()).toAbsolutePath().toFile().toURI(), file.name()));
      }
    }
    return resources;
  }

  public ApplicationPlan plan() {
    return plan;
  }

  /** Waits for the registration, which runs beside the start of the program. */
  @Override
  public Attempt open() throws IOException {
    return attempt.await();
  }

  @Override
  public void close(FinalStatus status, String diagnostics) {
    // The application outlives each context: how main ends decides its status.
  }

  public Configuration configuration() throws IOException {
    return configuration.await();
  }

  @Override
  public Owner owner() {
    return output.isPresent() ? output.get() : Owner.ABSENT;
  }

  @Override
  public void needNoExecutors() throws IOException {
    open().containers().detach();
  }

  @Override
  public WebProxy proxy(String applicationId, Settings settings) throws IOException {
    return WebProxies.of(configuration(), applicationId, settings);
  }

  private Configuration logIn() throws IOException {
    Configuration loaded = YarnConfigurations.of(plan.settings());
    Login.logIn(plan.settings(), loaded);
    return loaded;
  }

  private Attempt register() throws IOException {
    ApplicationAttemptId id = attemptOfThisContainer();
    ResourceManagerLink link =
        new ResourceManagerLink(
            configuration(), UserGroupInformation.getLoginUser(), id, plan.settings());
    output.ifPresent(server -> link.announce(OutputServer.host(), server.port()));
    ContainerPool containers = ContainerPool.register(link, plan.settings());
    output.ifPresent(OutputServer::announced);
    try {
      containers.request(plan.settings(), plan.settings().get(ResourceSettings.EXECUTOR_INSTANCES));
    } catch (InvalidSettingException e) {
      // The program may yet choose a size that fits. If not, its context fails with this error.
      System.err.println("Warning: " + e.getMessage());
    }

    return new Attempt(
        id.getApplicationId().toString(),
        Optional.of(Integer.toString(id.getAttemptId())),
        containers,
        plan.files(),
        plan.stagingDirectory(),
        configuration());
  }

  static ApplicationAttemptId attemptOfThisContainer() {
    return ContainerId.fromString(System.getenv(Environment.CONTAINER_ID.name()))
        .getApplicationAttemptId();
  }

  private void runProgram() throws IOException {
    List<Path> jars = new ArrayList<>();
    for (String jar : plan.settings().get(ApplicationSettings.CONTAINER_JARS)) {
      jars.add(Path.of(jar));
    }
    if (Login.hasKeytab(plan.settings())) {
      // Wait for the keytab login, so that the program does not start as another user.
      configuration.await();
    }
    Outcome outcome = launch.run(plan.program(), jars);
    Thread.interrupted();
    System.out.flush();
    Epilogue.tell(outcome);
    launch.stopDriver();
    if (ending.compareAndSet(false, true)) {
      try {
        ContainerPool containers = open().containers();
        output.ifPresent(OutputServer::awaitSubmitter);
        containers.unregister(ExitStatus.finalStatus(outcome), ExitStatus.diagnostics(outcome));
        // Only now is it certain that no further attempt needs the files.
        deleteStaging(plan, configuration());
      } catch (IOException | RuntimeException e) {
        System.err.println("Error: could not end the application: " + e);
      }
      System.exit(outcome.status());
    }
  }

  private void exiting() {
    if (ExitCause.current() == ExitCause.PROGRAM && ending.compareAndSet(false, true)) {
      try {
        launch.stopDriver();
        open().containers().close();
        ExitReporter.handOver();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  static void deleteStaging(ApplicationPlan plan, Configuration configuration) throws IOException {
    org.apache.hadoop.fs.Path directory = new org.apache.hadoop.fs.Path(plan.stagingDirectory());
    directory.getFileSystem(configuration).delete(directory, true);
  }
}
