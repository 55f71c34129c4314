package dev.heddle.yarn.submit;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.loading.UserProgram;
import dev.heddle.bootstrap.loading.UserProgram.Outcome;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.JvmSettings;
import dev.heddle.bootstrap.settings.Master;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.SecuritySettings;
import dev.heddle.bootstrap.settings.SettingChecks;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.files.Connectors;
import dev.heddle.driver.files.DriverFiles;
import dev.heddle.driver.files.Resource;
import dev.heddle.driver.launch.Launch;
import dev.heddle.driver.text.Epilogue;
import dev.heddle.driver.text.Terminal;
import dev.heddle.master.security.Login;
import dev.heddle.master.yarn.YarnConfigurations;
import dev.heddle.yarn.Client;
import dev.heddle.yarn.ClusterSubmission;
import dev.heddle.yarn.check.JarCheck;
import dev.heddle.yarn.linkage.ProgramJar;
import dev.heddle.yarn.preflight.Decision;
import dev.heddle.yarn.preflight.EngineChoice;
import dev.heddle.yarn.preflight.Preflight;
import dev.heddle.yarn.preflight.Verdict;
import dev.heddle.yarn.staging.Brought;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The spark-submit command. Its exit status is the application's. */
public final class SparkSubmit {
  private static final int NO_ARGUMENTS = 255;

  private SparkSubmit() {}

  public static void main(String[] arguments) {
    int status;
    try {
      status = run(CommandLine.parse(List.of(arguments)));
    } catch (InvalidSettingException | IOException | UncheckedIOException e) {
      System.err.println(Terminal.plain("Error: " + e.getMessage()));
      status = 1;
    }
    // After success, the program's other threads may run on.
    if (status != 0) {
      System.exit(status);
    }
  }

  private static int run(CommandLine line) throws IOException {
    if (line.flags().isEmpty() && line.rest().isEmpty()) {
      System.err.print(Reports.help());
      return NO_ARGUMENTS;
    }
    if (line.has(Flag.HELP) || line.has(Flag.VERSION)) {
      System.out.print(line.has(Flag.HELP) ? Reports.help() : Reports.version());
      return 0;
    }
    MergedSettings merged = new MergedSettings(line, System.getenv(), System.getProperties());
    logIn(line, merged.settings());
    if (line.has(Flag.CHECK)) {
      return JarCheck.report(merged.job(line, System.getenv()), System.out) ? 0 : 1;
    }
    for (Flag request : List.of(Flag.LOGS, Flag.KILL, Flag.STATUS)) {
      if (line.has(request)) {
        askYarn(request, line.last(request).orElseThrow(), merged.settings());
        return 0;
      }
    }
    if (line.rest().isEmpty()) {
      throw new InvalidSettingException(
          "No application jar was given. It follows the options: see --help.");
    }
    if (line.has(Flag.DRY_RUN)) {
      return dryRun(line, merged);
    }
    if (line.compares()) {
      return CompareRequest.run(line, merged);
    }
    SettingChecks.requireValid(merged.settings(), merged.origins());
    return submit(line, merged);
  }

  private static int dryRun(CommandLine line, MergedSettings merged) throws IOException {
    Decision decision = EngineChoice.make(merged.job(line, System.getenv()), Preflight::anywhere);
    if (decision instanceof Decision.Refused) {
      throw new InvalidSettingException(decision.summary());
    }
    if (decision instanceof Decision.OnHeddle onHeddle) {
      Verdict verdict = onHeddle.verdict();
      Prepared prepared = prepare(line, merged, verdict.arrangement());
      Settings settings = prepared.settings();
      if (verdict.settled()) {
        settings =
            settings.with(
                ApplicationSettings.SCALA_VERSION, verdict.arrangement().scala().toString());
      }
      System.out.print(
          Reports.dryRun(prepared.program(), settings, merged.origins(), verdict.arrangement()));
    }
    System.out.print(Reports.engine(decision));
    return 0;
  }

  private static void warn(CommandLine line, MergedSettings merged, Arrangement arrangement)
      throws IOException {
    for (String notice : Notices.about(line, merged, arrangement)) {
      System.err.println(notice);
    }
    Optional<String> lending = Notices.about(arrangement, System.getenv());
    if (lending.isPresent()) {
      System.err.println(Terminal.plain(lending.get()));
    }
  }

  private static void askYarn(Flag request, String id, Settings settings) throws IOException {
    Client.requireClusterConfiguration();
    try (Client client = new Client(settings)) {
      if (request == Flag.LOGS) {
        client.printLogs(Client.parseId(id), System.out);
        return;
      }
      if (request == Flag.KILL) {
        client.kill(Client.parseId(id));
      }
      System.out.print(client.describe(Client.parseId(id)));
    }
  }

  /** Leaves Hadoop unloaded unless the user names an identity. */
  static void logIn(CommandLine line, Settings settings) throws IOException {
    Optional<String> proxied = line.last(Flag.PROXY_USER);
    if (proxied.isPresent() && settings.contains(SecuritySettings.PRINCIPAL)) {
      throw new InvalidSettingException(
          "--proxy-user and --principal exclude each other. To act for another user, run kinit"
              + " first.");
    }
    if (proxied.isPresent()
        || settings.contains(SecuritySettings.PRINCIPAL)
        || settings.contains(SecuritySettings.KEYTAB)) {
      Login.logIn(settings, YarnConfigurations.of(settings));
    }
    if (proxied.isPresent()) {
      Login.actFor(proxied.get());
    }
  }

  private record Prepared(UserProgram program, Settings settings, List<Resource> resources) {}

  private static Prepared prepare(CommandLine line, MergedSettings merged, Arrangement arrangement)
      throws IOException {
    warn(line, merged, arrangement);
    Settings settings = merged.settings();
    requireRunnable(settings, inCluster(settings));
    List<Resource> resources = Brought.resources(line.rest().get(0), settings);
    String mainClass = line.mainClass();
    UserProgram program =
        new UserProgram(
            mainClass.isEmpty() ? manifestMainClass(resources.get(0), settings) : mainClass,
            line.rest().subList(1, line.rest().size()));
    settings = complete(settings, program, resources);
    if (line.has(Flag.VERBOSE)) {
      System.err.print(Reports.verbose(program, settings, resources));
    }
    return new Prepared(program, settings, resources);
  }

  private static boolean inCluster(Settings settings) {
    return settings.get(ApplicationSettings.DEPLOY_MODE).equals("cluster");
  }

  private static int submit(CommandLine line, MergedSettings merged) throws IOException {
    Prepared prepared = prepare(line, merged, Arrangement.current());
    Settings settings = prepared.settings();
    List<Resource> resources = prepared.resources();
    if (inCluster(settings)) {
      return ClusterSubmission.run(prepared.program(), inContainer(settings), resources);
    }
    Connectors.requireNoneFromJars();
    Launch launch = new Launch(settings, resources, Optional.empty());
    List<Path> jars = DriverFiles.jars(resources, settings);
    Outcome outcome = launch.run(prepared.program(), jars);
    Epilogue.tell(outcome);
    if (settings.get(ApplicationSettings.EXIT_AFTER_MAIN)) {
      System.exit(outcome.status());
    }
    return outcome.status();
  }

  private static void requireRunnable(Settings settings, boolean cluster) {
    if (settings.get(ApplicationSettings.MASTER) instanceof Master.Yarn) {
      // Unless the cores were given, the program may yet set them.
      if (settings.contains(ResourceSettings.EXECUTOR_CORES)) {
        SettingChecks.requireTasksFit(settings);
      }
      Client.requireClusterConfiguration();
    } else if (cluster) {
      throw new InvalidSettingException("--deploy-mode cluster needs --master yarn.");
    }
  }

  private static Settings complete(Settings given, UserProgram program, List<Resource> resources) {
    List<String> jars = new ArrayList<>();
    for (Resource resource : resources) {
      if (resource.kind() == Resource.Kind.JAR) {
        jars.add(resource.location().toString().replace(",", "%2C"));
      }
    }
    return given
        .with(ApplicationSettings.JARS, String.join(",", jars))
        .with(
            ApplicationSettings.NAME,
            given.find(ApplicationSettings.NAME).orElse(program.mainClass()));
  }

  /** YARN's own key for the order of the class path applies to every container. */
  private static Settings inContainer(Settings settings) {
    String userFirst = settings.asMap().get("spark.yarn.user.classpath.first");
    return userFirst == null || settings.contains(JvmSettings.DRIVER_USER_FIRST)
        ? settings
        : settings.with(JvmSettings.DRIVER_USER_FIRST, userFirst);
  }

  private static String manifestMainClass(Resource jar, Settings settings) throws IOException {
    Path file = DriverFiles.localCopy(jar, settings);
    try (ProgramJar opened = new ProgramJar(file)) {
      Optional<String> name = opened.mainClass();
      if (name.isEmpty()) {
        throw new InvalidSettingException(
            "The manifest of " + file + " names no main class. Give one with --class.");
      }
      return name.get();
    } catch (IOException e) {
      throw new InvalidSettingException("Cannot read " + file + " as a jar: " + e.getMessage());
    }
  }
}
