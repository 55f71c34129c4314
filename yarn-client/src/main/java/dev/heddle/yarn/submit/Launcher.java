package dev.heddle.yarn.submit;

import com.sun.management.OperatingSystemMXBean;
import dev.heddle.bootstrap.jvm.AddedJars;
import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.jvm.JvmOptions;
import dev.heddle.bootstrap.jvm.RuntimeLayout;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.JvmSettings;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.yarn.home.HomeCache;
import dev.heddle.yarn.preflight.Candidate;
import dev.heddle.yarn.preflight.Decision;
import dev.heddle.yarn.preflight.EngineChoice;
import dev.heddle.yarn.preflight.Preflight;
import dev.heddle.yarn.preflight.Verdict;
import dev.heddle.yarn.version.CallersHome;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/**
 * Prints the command that spark-class is to exec, each word ended by a NUL. It takes a main class
 * and that class's arguments. This JVM loads neither Hadoop nor gRPC. In place of a command, {@code
 * --spark-home} and a directory ask spark-class to start again with that home's configuration, and
 * a {@link HandOver} asks it to run Spark.
 */
public final class Launcher {
  private static final String SUBMIT = "dev.heddle.yarn.submit.SparkSubmit";
  private static final String SUBMIT_IN_SPARK = "org.apache.spark.deploy.SparkSubmit";

  /** In MiB. Any machine can hold a heap this small, so its memory is not looked up. */
  private static final long SMALL_HEAP = 1024;

  private static final List<String> CLASS_PATH_VARIABLES =
      List.of(
          "SPARK_CONF_DIR",
          CallersHome.CONFIGURATION,
          "HADOOP_CONF_DIR",
          "YARN_CONF_DIR",
          "SPARK_DIST_CLASSPATH");

  private static final Settings NO_SETTINGS = new Settings(Map.of());

  private final Path jars;
  private final Map<String, String> environment;

  Launcher(Path jars, Map<String, String> environment) {
    this.jars = jars;
    this.environment = environment;
  }

  public static void main(String[] arguments) {
    try {
      Path jars = Path.of(System.getProperty("java.class.path")).resolveSibling("");
      List<String> words = List.of(arguments);
      List<String> command =
          new Launcher(jars, System.getenv()).command(words.get(0), words.subList(1, words.size()));
      if (!System.getenv().getOrDefault("SPARK_PRINT_LAUNCH_COMMAND", "").isEmpty()) {
        System.err.println("Spark Command: " + String.join(" ", command));
      }
      // Arguments go back out in the encoding that they came in.
      Charset encoding = Charset.forName(System.getProperty("sun.jnu.encoding"));
      System.out.writeBytes((String.join("\0", command) + "\0").getBytes(encoding));
      System.out.flush();
    } catch (InvalidSettingException | IOException e) {
      System.err.println("Error: " + e.getMessage());
      System.exit(1);
    }
  }

  List<String> command(String mainClass, List<String> arguments) throws IOException {
    boolean submits = mainClass.equals(SUBMIT) || mainClass.equals(SUBMIT_IN_SPARK);
    CommandLine line = CommandLine.parse(submits ? arguments : List.of());
    if (submits && Boolean.getBoolean("heddle.followSetting") && !line.has(Flag.HELP)) {
      Settings given = new MergedSettings(line, environment, new Properties()).settings();
      Optional<String> other = CallersHome.withUnreadConfiguration(given, environment);
      if (other.isPresent()) {
        return List.of("--spark-home", other.get());
      }
    }
    boolean needsSettings =
        line.runsApplication()
            || line.has(Flag.VERSION)
            || line.has(Flag.KILL)
            || line.has(Flag.STATUS);
    if (!needsSettings) {
      return errand(
          Arrangement.alone(ScalaVersion.V2_13, Optional.empty()),
          List.of(),
          submits ? SUBMIT : mainClass,
          arguments);
    }
    MergedSettings merged = new MergedSettings(line, environment, new Properties());
    return line.runsApplication()
        ? application(line, merged, arguments)
        : request(line, merged, arguments);
  }

  private List<String> request(CommandLine line, MergedSettings merged, List<String> arguments)
      throws IOException {
    Settings given = merged.settings();
    Optional<Path> spark = CallersHome.toHandOverTo(given, environment);
    if (!line.has(Flag.VERSION)
        && spark.isPresent()
        && !given.get(ApplicationSettings.ENGINE).equals("heddle")
        && given.asMap().getOrDefault(ApplicationSettings.MASTER.key(), "").contains("://")) {
      String reason = "Heddle knows only the applications of YARN.";
      return HandOver.words(
          line, new Decision.OnSpark(spark.get(), reason, List.of()), environment);
    }
    Arrangement arrangement =
        !line.has(Flag.VERSION)
            ? Arrangement.alone(ScalaVersion.V2_13, Optional.empty())
            : Arrangement.alone(
                given
                    .find(ApplicationSettings.SCALA_VERSION)
                    .orElse(CallersHome.scalaVersion(given, environment)),
                CallersHome.find(given, environment));
    return errand(arrangement, List.of(), SUBMIT, arguments);
  }

  private List<String> application(CommandLine line, MergedSettings merged, List<String> arguments)
      throws IOException {
    Settings given = merged.settings();
    boolean runsDriver =
        !"cluster".equals(given.asMap().get(ApplicationSettings.DEPLOY_MODE.key()));
    Settings settings = runsDriver ? given : NO_SETTINGS;
    Candidate job = merged.job(line, environment);
    Decision decision = EngineChoice.make(job, asked -> examine(asked, arguments, settings));
    if (decision instanceof Decision.OnSpark onSpark) {
      return HandOver.words(line, onSpark, environment);
    }
    if (!(decision instanceof Decision.OnHeddle onHeddle)) {
      throw new InvalidSettingException(decision.summary());
    }
    if (!decision.obstacles().isEmpty()) {
      System.err.println("Warning: " + decision.summary());
    }
    Arrangement arrangement = onHeddle.verdict().arrangement();
    if (!runsDriver) {
      // Containers get this JVM's arrangement. If the Scala version is not settled and nothing is
      // borrowed, the option is left out and the first container chooses.
      String scala = "-D" + ApplicationSettings.SCALA_VERSION.key() + "=" + arrangement.scala();
      boolean known = onHeddle.verdict().settled() || arrangement.borrows();
      return errand(arrangement, known ? List.of(scala) : List.of(), SUBMIT, arguments);
    }
    JvmOptions options = new JvmOptions(givenOptions(settings), environment);
    long heap = settings.get(ResourceSettings.DRIVER_MEMORY);
    int cores = Runtime.getRuntime().availableProcessors();
    List<String> command = java(settings, arrangement);
    command.addAll(options.forWork(arrangement, initialHeap(heap), heap, cores));
    command.add(SUBMIT);
    command.addAll(arguments);
    return command;
  }

  /** The command of a JVM that runs no driver. */
  private List<String> errand(
      Arrangement arrangement, List<String> properties, String mainClass, List<String> arguments)
      throws IOException {
    List<String> command = java(NO_SETTINGS, arrangement);
    command.addAll(new JvmOptions(givenOptions(NO_SETTINGS), environment).forErrand());
    command.addAll(properties);
    command.add(mainClass);
    command.addAll(arguments);
    return command;
  }

  private Verdict examine(Candidate job, List<String> arguments, Settings own) throws IOException {
    Verdict verdict = Preflight.atHand(job);
    if (verdict.settled()) {
      return verdict;
    }
    // Only system properties, such as the one that names krb5.conf: an agent would run twice.
    List<String> properties = givenOptions(own);
    properties.removeIf(option -> !option.startsWith("-D"));
    List<String> command = java(own, verdict.arrangement());
    command.addAll(new JvmOptions(properties, environment).forErrand());
    return RemotePreflight.run(command, arguments, verdict);
  }

  /** The start of a command, up to the class path and its archive. */
  private List<String> java(Settings settings, Arrangement arrangement) throws IOException {
    List<String> command = new ArrayList<>();
    String libraries = settings.get(JvmSettings.DRIVER_LIBRARY_PATH);
    if (!libraries.isEmpty()) {
      command.add("env");
      command.add("LD_LIBRARY_PATH=" + path(libraries, variable("LD_LIBRARY_PATH")));
    }
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-cp");
    List<String> rest = new ArrayList<>();
    for (Path jar : AddedJars.in(jars)) {
      rest.add(jar.toString());
    }
    for (String name : CLASS_PATH_VARIABLES) {
      rest.add(variable(name));
    }
    command.add(arrangement.classPath(jars, settings.get(JvmSettings.DRIVER_CLASS_PATH), rest));
    command.addAll(arrangement.options());
    Optional<Path> classes = classArchives(arrangement);
    // Tell staging where the class archives are. Heddle's own do not fit Spark's libraries.
    command.add(
        "-D" + RuntimeLayout.CLASSES_PROPERTY + "=" + (classes.isPresent() ? classes.get() : ""));
    if (classes.isPresent()) {
      Path archive = classes.get().resolve(RuntimeLayout.localClasses(arrangement.scala()));
      if (arrangement.sharesClassesWith(settings.get(JvmSettings.DRIVER_CLASS_PATH))
          && Files.exists(archive)) {
        command.add("-XX:SharedArchiveFile=" + archive);
      }
    }
    return command;
  }

  private Optional<Path> classArchives(Arrangement arrangement) throws IOException {
    if (!arrangement.hasSparkLibraries()) {
      return Optional.of(
          Path.of(System.getProperty(RuntimeLayout.CLASSES_PROPERTY, jars.toString())));
    }
    Optional<HomeCache> cache = HomeCache.of(arrangement.home().orElseThrow(), environment);
    return cache.isEmpty()
        ? Optional.empty()
        : cache
            .get()
            .classArchives(
                System.getProperty("heddle.shareClasses", ""),
                System.getProperty("heddle.caller", ""));
  }

  private List<String> givenOptions(Settings settings) {
    return MergedSettings.jvmOptions(settings, environment);
  }

  /** The whole heap, unless this machine is too small to promise it. */
  private static long initialHeap(long heap) {
    if (heap <= SMALL_HEAP) {
      return heap;
    }
    OperatingSystemMXBean system =
        (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    return Math.min(heap, (system.getTotalMemorySize() >> 20) / 2);
  }

  private String variable(String name) {
    return environment.getOrDefault(name, "");
  }

  private static String path(String... entries) {
    List<String> present = new ArrayList<>();
    for (String entry : entries) {
      if (!entry.isEmpty()) {
        present.add(entry);
      }
    }
    return String.join(File.pathSeparator, present);
  }
}
