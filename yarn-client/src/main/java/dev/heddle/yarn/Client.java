package dev.heddle.yarn;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.driver.text.Terminal;
import dev.heddle.master.security.DelegationTokens;
import dev.heddle.master.security.Login;
import dev.heddle.master.yarn.ContainerSize;
import dev.heddle.master.yarn.Polling;
import dev.heddle.master.yarn.Waits;
import dev.heddle.master.yarn.YarnConfigurations;
import dev.heddle.yarn.logs.ApplicationLogs;
import dev.heddle.yarn.staging.Staging;
import dev.heddle.yarn.staging.Tidying;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TimerTask;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.client.api.YarnClientApplication;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** A user's calls to the ResourceManager: submit, follow, kill and status. */
public final class Client implements AutoCloseable {
  private static final Duration SLOWEST_POLL = Duration.ofSeconds(1);
  private static final Duration TIME_TO_END = Duration.ofSeconds(30);
  private static final Set<YarnApplicationState> ENDED =
      EnumSet.of(
          YarnApplicationState.FINISHED, YarnApplicationState.FAILED, YarnApplicationState.KILLED);

  private interface Call<T> {
    T make() throws IOException, YarnException;
  }

  private final Settings settings;
  private final Configuration configuration;
  private final YarnClient yarn = YarnClient.createYarnClient();

  public Client(Settings settings) throws IOException {
    this(settings, YarnConfigurations.of(settings));
  }

  Client(Settings settings, Configuration configuration) throws IOException {
    this.settings = settings;
    this.configuration = configuration;
    Login.logIn(settings, configuration);
    Login.requireCredentials();
    yarn.init(configuration);
    yarn.start();
  }

  /** Fails early, or Hadoop would retry a default address for a quarter of an hour. */
  public static void requireClusterConfiguration() {
    if (System.getenv("HADOOP_CONF_DIR") == null && System.getenv("YARN_CONF_DIR") == null) {
      throw new InvalidSettingException(
          "To reach YARN, set HADOOP_CONF_DIR or YARN_CONF_DIR to the directory of the cluster's"
              + " yarn-site.xml.");
    }
  }

  public static ApplicationId parseId(String text) {
    try {
      return ApplicationId.fromString(text.strip());
    } catch (IllegalArgumentException e) {
      throw new InvalidSettingException(
          "'" + text + "' is not an id such as application_1700000000000_0001.");
    }
  }

  static boolean hasEnded(ApplicationReport report) {
    return ENDED.contains(report.getYarnApplicationState());
  }

  Configuration configuration() {
    return configuration;
  }

  /** A new application with its name, queue and tags filled in, but not yet submitted. */
  YarnClientApplication create() throws IOException {
    YarnClientApplication application = call(yarn::createApplication);
    ApplicationSubmissionContext context = application.getApplicationSubmissionContext();
    context.setApplicationName(settings.find(ApplicationSettings.NAME).orElse("Heddle"));
    context.setApplicationType("SPARK");
    context.setQueue(settings.get(YarnSettings.QUEUE));
    Set<String> tags = new HashSet<>(settings.get(YarnSettings.TAGS));
    if (tags.size() < YarnConfiguration.DEFAULT_RM_APPLICATION_MAX_TAGS) {
      tags.add("heddle");
    }
    context.setApplicationTags(tags);
    context.setCancelTokensWhenComplete(DelegationTokens.areFetchedHere());
    settings
        .find(YarnSettings.PRIORITY)
        .ifPresent(level -> context.setPriority(Priority.newInstance(level)));
    return application;
  }

  void submit(ApplicationSubmissionContext context) throws IOException {
    try {
      yarn.submitApplication(context);
    } catch (YarnException e) {
      String reason = firstLine(e);
      String remedy =
          reason.contains("queue") ? ". Choose another with --queue (spark.yarn.queue)." : "";
      throw new InvalidSettingException("YARN refused the application. " + reason + remedy);
    }
    System.err.println("Submitted application " + context.getApplicationId());
  }

  /** Polls until the report satisfies {@code wanted} or the application has ended. */
  ApplicationReport await(ApplicationId id, Predicate<ApplicationReport> wanted)
      throws IOException {
    Polling polling = new Polling();
    while (true) {
      ApplicationReport report = call(() -> yarn.getApplicationReport(id));
      if (hasEnded(report) || wanted.test(report)) {
        return report;
      }
      if (report.getYarnApplicationState() == YarnApplicationState.ACCEPTED
          && polling.needsExplaining()) {
        Terminal.say("Waiting for YARN to start " + id + ". " + whyWaiting(id, masterSize()));
      }
      try {
        Thread.sleep(polling.delay(SLOWEST_POLL));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("Interrupted while waiting for " + id);
      }
    }
  }

  String whyWaiting(ApplicationId id, ContainerSize size) {
    try {
      return Waits.cause(
          yarn.getApplicationReport(id), yarn.getNodeReports(NodeState.RUNNING), size);
    } catch (IOException | YarnException e) {
      return "It does not say why: " + e.getMessage();
    }
  }

  private ContainerSize masterSize() {
    return settings.get(ApplicationSettings.DEPLOY_MODE).equals("cluster")
        ? ContainerSize.ofDriver(settings)
        : new ContainerSize(
            "yarn.am", settings.get(YarnSettings.MASTER_MEMORY), ContainerSize.MINIMUM_OVERHEAD, 1);
  }

  public void printLogs(ApplicationId id, PrintStream out) throws IOException {
    ApplicationReport report = call(() -> find(id)).orElse(null);
    try {
      new ApplicationLogs(yarn, configuration).print(id, report, out);
    } catch (YarnException e) {
      throw new IOException(firstLine(e), e);
    }
  }

  /** Copies what the driver of a cluster-mode application wrote to its standard output. */
  public void copyDriverOutput(ApplicationReport report, PrintStream out) throws IOException {
    try {
      new ApplicationLogs(yarn, configuration).copyDriverOutput(report, out);
    } catch (YarnException e) {
      throw new IOException(firstLine(e), e);
    }
  }

  /**
   * The last reports of the applications with a tag, whose submitter has exited. A lost submitter
   * may leave one running, which is then reported as it is.
   */
  public List<ApplicationReport> awaitTagged(String tag) throws IOException {
    long deadline = System.nanoTime() + TIME_TO_END.toNanos();
    List<ApplicationReport> reports = new ArrayList<>();
    for (ApplicationReport report : tagged(tag)) {
      reports.add(await(report.getApplicationId(), running -> System.nanoTime() - deadline > 0));
    }
    return reports;
  }

  public void killTagged(String tag) throws IOException {
    for (ApplicationReport report : tagged(tag)) {
      if (!hasEnded(report)) {
        kill(report.getApplicationId());
        Terminal.say("Killed application " + report.getApplicationId());
      }
    }
  }

  private List<ApplicationReport> tagged(String tag) throws IOException {
    return call(
        () ->
            yarn.getApplications(Set.of(), EnumSet.allOf(YarnApplicationState.class), Set.of(tag)));
  }

  /** Kills an application, and deletes its staging directory, which it can no longer do itself. */
  public void kill(ApplicationId id) throws IOException {
    call(
        () -> {
          yarn.killApplication(id, "Killed through spark-submit.");
          return id;
        });
    Staging.of(id.toString(), settings, configuration).delete();
  }

  /** Makes a tidying of what earlier applications left, without starting it. */
  Tidying tidying(Staging staging) {
    return new Tidying(staging, this::fate);
  }

  private Tidying.Fate fate(ApplicationId id) throws IOException {
    try {
      return find(id)
          .map(report -> hasEnded(report) ? Tidying.Fate.ENDED : Tidying.Fate.LIVE)
          .orElse(Tidying.Fate.UNKNOWN);
    } catch (YarnException e) {
      throw new IOException(e);
    }
  }

  private Optional<ApplicationReport> find(ApplicationId id) throws IOException, YarnException {
    try {
      return Optional.of(yarn.getApplicationReport(id));
    } catch (ApplicationNotFoundException unknown) {
      return Optional.empty();
    }
  }

  public String describe(ApplicationId id) throws IOException {
    ApplicationReport report = call(() -> yarn.getApplicationReport(id));
    return """
    Application: %s
    Name: %s
    User: %s
    Queue: %s
    State: %s
    Final status: %s
    Diagnostics: %s
    """
        .formatted(
            id,
            Terminal.plain(report.getName()),
            Terminal.plain(report.getUser()),
            report.getQueue(),
            report.getYarnApplicationState(),
            report.getFinalApplicationStatus(),
            Terminal.plain(report.getDiagnostics().strip()));
  }

  /** The reason for a refusal. The rest of its message is the server's stack trace. */
  private static String firstLine(YarnException refusal) {
    return String.valueOf(refusal.getMessage()).lines().findFirst().orElse("");
  }

  @Override
  public void close() {
    yarn.stop();
  }

  private <T> T call(Call<T> call) throws IOException {
    TimerTask notice = Waits.watchCall(configuration, YarnConfiguration.RM_ADDRESS, Terminal::say);
    try {
      return call.make();
    } catch (YarnException e) {
      throw new IOException(firstLine(e), e);
    } finally {
      notice.cancel();
    }
  }
}
