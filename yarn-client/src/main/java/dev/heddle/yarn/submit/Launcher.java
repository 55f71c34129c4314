package dev.heddle.yarn.submit;

import com.sun.management.OperatingSystemMXBean;
import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.jvm.JvmOptions;
import dev.heddle.bootstrap.jvm.RuntimeLayout;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.JvmSettings;
import dev.heddle.bootstrap.settings.ResourceSettings;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.Setting;
import dev.heddle.bootstrap.settings.SettingChecks;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.yarn.home.HomeCache;
import dev.heddle.yarn.home.HomeChoice;
import dev.heddle.yarn.version.CallersHome;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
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
 * --spark-home} and a directory ask spark-class to start again with that home's configuration.
 */
public final class Launcher {
  private static final String SUBMIT = "dev.heddle.yarn.submit.SparkSubmit";
  private static final String SUBMIT_IN_SPARK = "org.apache.spark.deploy.SparkSubmit";

  /** In MiB. Any machine has this much, so it is not worth asking. */
  private static final long SMALL_HEAP = 1024;

  /** These may come as options of the driver's JVM, which would be too late to read them. */
  private static final List<Setting<?>> CHOOSING =
      List.of(
          ApplicationSettings.SCALA_VERSION,
          ApplicationSettings.SPARK_HOME,
          ApplicationSettings.SPARK_LIBRARIES);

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
    Settings settings = new Settings(Map.of());
    Arrangement arrangement = Arrangement.alone(ScalaVersion.V2_13, Optional.empty());
    boolean runsDriver = false;
    if (line.runsApplication()) {
      MergedSettings merged = new MergedSettings(line, environment, new Properties());
      SettingChecks.requireValid(merged.settings(), merged.origins());
      runsDriver = merged.settings().get(ApplicationSettings.DEPLOY_MODE).equals("client");
      settings = runsDriver ? merged.settings() : settings;
      HomeChoice choice =
          new HomeChoice(
              line.rest(),
              line.mainClass(),
              withChoosing(merged.settings(), settings),
              environment);
      // Containers get this JVM's arrangement. Alone, they can choose their own Scala version.
      arrangement =
          runsDriver || choice.mayBorrow() ? choose(choice, arguments, settings) : choice.alone();
    } else if (line.has(Flag.VERSION)) {
      Settings given = new MergedSettings(line, environment, new Properties()).settings();
      arrangement =
          Arrangement.alone(
              given
                  .find(ApplicationSettings.SCALA_VERSION)
                  .orElse(CallersHome.scalaVersion(given, environment)),
              CallersHome.find(given, environment));
    }
    JvmOptions options = new JvmOptions(givenOptions(settings), environment);
    long heap = settings.get(ResourceSettings.DRIVER_MEMORY);
    int cores = Runtime.getRuntime().availableProcessors();
    List<String> command = java(settings, arrangement);
    command.addAll(
        runsDriver
            ? options.forWork(arrangement, initialHeap(heap), heap, cores)
            : options.forErrand());
    command.add(submits ? SUBMIT : mainClass);
    command.addAll(arguments);
    return command;
  }

  /** Adds what the options of this machine's JVM, which {@code own} describes, choose. */
  private Settings withChoosing(Settings settings, Settings own) {
    Settings all = settings;
    for (String option : givenOptions(own)) {
      for (Setting<?> setting : CHOOSING) {
        String start = "-D" + setting.key() + "=";
        if (option.startsWith(start) && !settings.contains(setting)) {
          all = all.with(setting, option.substring(start.length()));
        }
      }
    }
    return all;
  }

  /** A jar that cannot be fetched is reported by the next JVM, which tries again. */
  private Arrangement choose(HomeChoice choice, List<String> arguments, Settings settings)
      throws IOException {
    Optional<Arrangement> chosen = choice.make();
    if (chosen.isPresent()) {
      return chosen.get();
    }
    // Only system properties, such as the one that names krb5.conf: an agent would run twice.
    List<String> properties = givenOptions(settings);
    properties.removeIf(option -> !option.startsWith("-D"));
    List<String> command = java(settings, Arrangement.alone(ScalaVersion.V2_13, Optional.empty()));
    command.addAll(new JvmOptions(properties, environment).forErrand());
    command.add(RemoteJarChoice.class.getName());
    command.addAll(arguments);
    Process process = new ProcessBuilder(command).redirectError(Redirect.DISCARD).start();
    for (String line : process.inputReader().lines().toList()) {
      if (line.startsWith(RemoteJarChoice.ANSWER)) {
        return Arrangement.parse(line.substring(RemoteJarChoice.ANSWER.length()));
      }
    }
    return choice.alone();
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
    command.add(
        arrangement.classPath(
            jars,
            settings.get(JvmSettings.DRIVER_CLASS_PATH),
            List.of(
                variable("SPARK_CONF_DIR"),
                variable(CallersHome.CONFIGURATION),
                variable("HADOOP_CONF_DIR"),
                variable("YARN_CONF_DIR"),
                variable("SPARK_DIST_CLASSPATH"))));
    command.addAll(arrangement.options());
    Optional<Path> classes = classArchives(arrangement);
    // Containers get an archive from there, and those of Heddle alone do not fit Spark's libraries.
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
    List<String> given = new ArrayList<>();
    for (String name : List.of("SPARK_SUBMIT_OPTS", "SPARK_JAVA_OPTS")) {
      given.addAll(JvmSettings.DRIVER_OPTIONS.parse(variable(name), name));
    }
    given.addAll(JvmOptions.ofDriver(settings));
    return given;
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
