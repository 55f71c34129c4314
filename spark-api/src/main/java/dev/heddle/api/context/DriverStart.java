package dev.heddle.api.context;

import dev.heddle.bootstrap.loading.ApplicationClassLoader;
import dev.heddle.bootstrap.logging.Logging;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.LogSettings;
import dev.heddle.bootstrap.settings.Master;
import dev.heddle.bootstrap.settings.SettingChecks;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.Driver;
import dev.heddle.driver.Drivers;
import dev.heddle.driver.ExecutorAllocator;
import dev.heddle.driver.files.DriverFiles;
import dev.heddle.driver.files.Resource;
import dev.heddle.driver.files.Resources;
import dev.heddle.driver.launch.ClusterManager;
import dev.heddle.driver.launch.Launch;
import dev.heddle.driver.text.Owner;
import dev.heddle.monitoring.Monitor;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.LoggerFactory;

/** Starts the driver that a SparkContext's final settings ask for. */
final class DriverStart {
  /** A driver, its monitor, the files and jars that came with it, and the loader that has those. */
  record Started(Driver driver, Monitor monitor, List<Resource> resources, ClassLoader loader) {}

  private DriverStart() {}

  /** Checks the settings, places the application's files, and on YARN asks for executors. */
  static Started start(Settings given, ClassLoader loader) {
    Settings settings = SettingChecks.withThisScala(given);
    SettingChecks.requireValid(settings, Map.of());
    SettingChecks.requireTasksFit(settings);
    // Start-up runs on several threads, and SLF4J complains of calls made while it initializes.
    LoggerFactory.getILoggerFactory();
    settings.find(LogSettings.LEVEL).ifPresent(Logging::setLevel);
    Launch launch = Launch.current();
    Optional<Launch.Container> container = launch.container();
    Supplier<Configuration> configuration =
        () -> ApplicationInternals.hadoopConfiguration(settings);
    try {
      List<Resource> added = Resources.addedInCode(settings, launch.settings(), launch.resources());
      List<Resource> all = new ArrayList<>(launch.resources());
      all.addAll(added);
      DriverFiles.place(all, settings);
      ClassLoader complete = withJars(loader, DriverFiles.jars(added, settings));
      Monitor monitor =
          new Monitor(
              settings,
              configuration,
              container.isPresent() ? container.get().owner() : Owner.here(settings));
      if (settings.get(ApplicationSettings.MASTER) instanceof Master.Local) {
        if (launch.settings().find(ApplicationSettings.MASTER).orElse(null)
            instanceof Master.Yarn) {
          System.err.println(
              "Warning: the program sets a local master, so it runs in this one JVM and not on"
                  + " YARN's executors. Remove its setMaster call.");
        }
        if (container.isPresent()) {
          container.get().needNoExecutors();
        }
        Driver driver = Drivers.local(settings, complete, configuration);
        monitor.follow(driver.events(), Optional.empty());
        return new Started(driver, monitor, all, complete);
      }
      Settings shipped =
          settings.with(ApplicationSettings.CONTAINER_JARS, Resources.containerJars(all));
      ExecutorAllocator allocator = ClusterManager.load().allocator(launch, shipped, added);
      Driver driver = Drivers.distributed(shipped, complete, configuration, allocator);
      monitor.follow(
          driver.events(), Optional.of(new TrackedApplication(allocator, container, settings)));
      launch.started(driver);
      return new Started(driver, monitor, all, complete);
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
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
