package dev.heddle.yarn.submit;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.loading.UnsupportedApi;
import dev.heddle.bootstrap.loading.UserProgram;
import dev.heddle.bootstrap.loading.UserProgram.Outcome;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.JvmSettings;
import dev.heddle.bootstrap.settings.Master;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.SecuritySettings;
import dev.heddle.bootstrap.settings.SettingChecks;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.files.DriverFiles;
import dev.heddle.driver.files.Resource;
import dev.heddle.driver.files.Resources;
import dev.heddle.driver.launch.Launch;
import dev.heddle.driver.text.Epilogue;
import dev.heddle.driver.text.Terminal;
import dev.heddle.master.security.Login;
import dev.heddle.master.yarn.YarnConfigurations;
import dev.heddle.yarn.Client;
import dev.heddle.yarn.ClusterSubmission;
import dev.heddle.yarn.check.JarCheck;
import dev.heddle.yarn.home.HomeChoice;
import dev.heddle.yarn.linkage.ProgramJar;
import dev.heddle.yarn.staging.Packages;
import dev.heddle.yarn.version.JarEvidence;
import dev.heddle.yarn.version.ScalaChoice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The spark-submit command. Its exit status is the application's. */
public final class SparkSubmit {
  private static final int NO_ARGUMENTS = 255;

  /** What Spark's own scripts give in place of a jar. */
  private static final List<String> SHELLS =
      List.of("spark-shell", "pyspark-shell", "sparkr-shell");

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
    if (line.has(Flag.CHECK)) {
      return JarCheck.report(line.rest(), line.mainClass(), merged.settings(), System.out) ? 0 : 1;
    }
    refuseUnsupported(line);
    SettingChecks.requireValid(merged.settings(), merged.origins());
    logIn(line, merged.settings());
    for (Flag request : List.of(Flag.LOGS, Flag.KILL, Flag.STATUS)) {
      if (line.has(request)) {
        askYarn(request, line.last(request).orElseThrow(), merged.settings());
        return 0;
      }
    }
    for (String notice : Notices.about(line, merged)) {
      System.err.println(notice);
    }
    Optional<String> lending = Notices.about(Arrangement.current(), System.getenv());
    if (lending.isPresent()) {
      System.err.println(Terminal.plain(lending.get()));
    }
    return submit(line, merged);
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

  private static void refuseUnsupported(CommandLine line) {
    if (line.has(Flag.REMOTE)
        || (!line.rest().isEmpty() && line.rest().get(0).matches("(?s).*\\.(py|R|r)"))) {
      throw new InvalidSettingException(
          "Heddle runs jars only. Use Spark for Python, R and Spark Connect.");
    }
    Optional<String> part =
        !line.rest().isEmpty() && SHELLS.contains(line.rest().get(0))
            ? Optional.of("Spark's shells")
            : UnsupportedApi.outOfScope(line.mainClass());
    if (part.isPresent()) {
      throw new InvalidSettingException("Heddle does not run " + part.get() + ". Use Spark.");
    }
  }

  private static int submit(CommandLine line, MergedSettings merged) throws IOException {
    if (line.rest().isEmpty()) {
      throw new InvalidSettingException(
          "No application jar was given. It follows the options: see --help.");
    }
    Settings settings = merged.settings();
    boolean cluster = settings.get(ApplicationSettings.DEPLOY_MODE).equals("cluster");
    requireRunnable(settings, cluster);
    List<Resource> resources = resources(line, settings);
    String mainClass = line.mainClass();
    UserProgram program =
        new UserProgram(
            mainClass.isEmpty() ? manifestMainClass(resources.get(0), settings) : mainClass,
            line.rest().subList(1, line.rest().size()));
    boolean launcherSawAll = new ScalaChoice(line.rest().get(0), "", settings).seesAll();
    settings = complete(settings, program, resources);
    if (cluster || line.has(Flag.DRY_RUN)) {
      settings = withScalaVersion(settings, line.rest().get(0), program);
    }
    if (line.has(Flag.VERBOSE)) {
      System.err.print(Reports.verbose(program, settings, resources));
    }
    if (line.has(Flag.DRY_RUN)) {
      String home =
          Reports.home(
              new HomeChoice(line.rest(), program.mainClass(), merged.settings(), System.getenv()));
      System.out.print(Reports.dryRun(program, settings, merged.origins(), home));
      return 0;
    }
    if (cluster) {
      return ClusterSubmission.run(program, inContainer(settings), resources);
    }
    Launch launch = new Launch(settings, resources, Optional.empty());
    List<Path> jars = DriverFiles.jars(resources, settings);
    if (!launcherSawAll) {
      requireFit(jars, program, settings);
    }
    Outcome outcome = launch.run(program, jars);
    Epilogue.tell(outcome);
    if (settings.get(ApplicationSettings.EXIT_AFTER_MAIN)) {
      System.exit(outcome.status());
    }
    return outcome.status();
  }

  /** The application's jar first, and its packages too. */
  static List<Resource> resources(CommandLine line, Settings settings) throws IOException {
    List<Resource> resources = Resources.ofSubmission(line.rest().get(0), settings);
    return settings.get(ApplicationSettings.PACKAGES).isEmpty()
        ? resources
        : Resources.withPackages(resources, Packages.resolve(settings), settings);
  }

  /** Leaves it unset if only the driver's container will have the jar. */
  private static Settings withScalaVersion(Settings settings, String jar, UserProgram program)
      throws IOException {
    if (Arrangement.current().borrows()) {
      return SettingChecks.withThisScala(settings);
    }
    return new ScalaChoice(jar, program.mainClass(), settings)
        .make(System.getenv())
        .map(scala -> settings.with(ApplicationSettings.SCALA_VERSION, scala.toString()))
        .orElse(settings);
  }

  private static void requireFit(List<Path> jars, UserProgram program, Settings settings)
      throws IOException {
    try (JarEvidence evidence =
        new JarEvidence(jars, ScalaChoice.entryClasses(program.mainClass(), settings))) {
      evidence.requireFit(
          ScalaVersion.current(), settings.contains(ApplicationSettings.SCALA_VERSION));
    }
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
