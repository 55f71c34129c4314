package dev.heddle.yarn;

import dev.heddle.bootstrap.loading.ApplicationClassLoader;
import dev.heddle.bootstrap.loading.UserProgram.Outcome;
import dev.heddle.bootstrap.logging.Logging;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.LogSettings;
import dev.heddle.bootstrap.settings.Master;
import dev.heddle.bootstrap.settings.SettingChecks;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import dev.heddle.driver.Driver;
import dev.heddle.driver.ExecutorAllocator;
import dev.heddle.driver.text.Owner;
import dev.heddle.master.security.Login;
import dev.heddle.master.yarn.ApplicationMaster;
import dev.heddle.master.yarn.ContainerFile;
import dev.heddle.master.yarn.HadoopConfigurations;
import dev.heddle.master.yarn.LatestDriver;
import dev.heddle.master.yarn.YarnAllocator;
import dev.heddle.monitoring.Monitor;
import dev.heddle.yarn.staging.DriverFiles;
import dev.heddle.yarn.staging.Resource;
import dev.heddle.yarn.staging.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.LoggerFactory;

/** Starts the driver that a SparkContext's final settings ask for. */
public final class Drivers {
  /** What spark-submit was given. The program may change its settings, but keeps these files. */
  private record Submission(Settings settings, List<Resource> resources) {}

  private static volatile Submission submission = new Submission(new Settings(Map.of()), List.of());
  private static volatile Outcome programOutcome = Outcome.SUCCESS;

  private Drivers() {}

  /** Called before the program's main runs in this JVM. */
  public static void submittedWith(Settings settings, List<Resource> resources) {
    submission = new Submission(settings, resources);
  }

  /** Gives a status to an application whose context was never stopped. */
  public static void programEnded(Outcome outcome) {
    programOutcome = outcome;
  }

  static Outcome programOutcome() {
    return programOutcome;
  }

  public static Configuration hadoopConfiguration(Settings settings) {
    return HadoopConfigurations.forApplication(settings);
  }

  /** Checks the settings, places the application's files, and on YARN asks for executors. */
  public static Driver start(Settings given, ClassLoader loader) {
    Settings settings = SettingChecks.withThisScala(given);
    SettingChecks.requireValid(settings, Map.of());
    SettingChecks.requireTasksFit(settings);
    // Start-up runs on several threads, and SLF4J complains of calls made while it initializes.
    LoggerFactory.getILoggerFactory();
    settings.find(LogSettings.LEVEL).ifPresent(Logging::setLevel);
    Optional<ApplicationMaster> master = ApplicationMaster.current();
    Submission submitted = master.isPresent() ? submissionOf(master.get()) : submission;
    try {
      List<Resource> added =
          Resources.addedInCode(settings, submitted.settings(), submitted.resources());
      List<Resource> all = new ArrayList<>(submitted.resources());
      all.addAll(added);
      DriverFiles.place(all, settings);
      ClassLoader complete = withJars(loader, DriverFiles.jars(added, settings));
      Monitor monitor =
          new Monitor(
              settings,
              () -> hadoopConfiguration(settings),
              master.isPresent() ? master.get().owner() : Owner.here(settings));
      if (settings.get(ApplicationSettings.MASTER) instanceof Master.Local) {
        if (submitted.settings().find(ApplicationSettings.MASTER).orElse(null)
            instanceof Master.Yarn) {
          System.err.println(
              "Warning: the program sets a local master, so it runs in this one JVM and not on"
                  + " YARN's executors. Remove its setMaster call.");
        }
        if (master.isPresent()) {
          master.get().needNoExecutors();
        }
        Driver driver = Driver.local(settings, complete, () -> hadoopConfiguration(settings));
        monitor.follow(driver.events(), Optional.empty());
        return driver;
      }
      Settings shipped =
          settings.with(ApplicationSettings.CONTAINER_JARS, Resources.containerJars(all));
      ExecutorAllocator allocator =
          master.isPresent()
              ? inClusterMode(master.get(), shipped, added)
              : inClientMode(shipped, all);
      Driver driver =
          Driver.distributed(shipped, complete, () -> hadoopConfiguration(settings), allocator);
      monitor.follow(
          driver.events(), Optional.of(new TrackedApplication(allocator, master, settings)));
      LatestDriver.set(driver);
      return driver;
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  private static ExecutorAllocator inClusterMode(
      ApplicationMaster master, Settings settings, List<Resource> added) {
    return new YarnAllocator(
        settings,
        new ClusterModeApplication(master, added),
        () -> YarnAllocator.newSecret(settings, master.configuration()));
  }

  private static ExecutorAllocator inClientMode(Settings settings, List<Resource> resources)
      throws IOException {
    Configuration configuration = HadoopConfigurations.forYarn(settings);
    // YARN gives an unmanaged master its token only if the caller's full name is the owner's short
    // name, which a Kerberos principal's never is.
    if (Login.isKerberized(configuration) || !settings.get(YarnSettings.UNMANAGED)) {
      return new ManagedAllocator(settings, resources, configuration);
    }
    return new YarnAllocator(
        settings,
        new ClientModeApplication(settings, resources, configuration),
        () -> YarnAllocator.newSecret(settings, configuration));
  }

  /** In a container, what was submitted lies in the working directory. */
  private static Submission submissionOf(ApplicationMaster master) {
    Settings settings = master.plan().settings();
    List<String> jars = settings.get(ApplicationSettings.CONTAINER_JARS);
    List<Resource> resources = new ArrayList<>();
    for (ContainerFile file : master.plan().files()) {
      Resource.Kind kind = jars.contains(file.name()) ? Resource.Kind.JAR : Resource.Kind.FILE;
      resources.add(
          new Resource(kind, Path.of(file.name()).toAbsolutePath().toFile().toURI(), file.name()));
    }
    return new Submission(settings, resources);
  }

  private static ClassLoader withJars(ClassLoader loader, List<Path> jars) throws IOException {
    if (jars.isEmpty()) {
      return loader;
    }
    if (loader instanceof ApplicationClassLoader application) {
      jars.forEach(application::addJar);
      return loader;
    }
    List<URL> urls = new ArrayList<>();
    for (Path jar : jars) {
      urls.add(jar.toUri().toURL());
    }
    return new URLClassLoader(urls.toArray(new URL[0]), loader);
  }
}
