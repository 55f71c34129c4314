package dev.heddle.driver.files;

import dev.heddle.bootstrap.loading.ApplicationClassLoader;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.JvmSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.hadoop.HadoopConfigurations;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/**
 * Opens the file systems that hold an application's resources. Those are fetched before the
 * application has a class loader, though the connector may be in its jars.
 */
public final class Connectors {
  /**
   * The file systems whose connector is in the application's jars, by scheme and authority. They
   * stay out of Hadoop's cache, where the program would get classes of a loader other than its own.
   */
  private static final Map<String, FileSystem> FROM_JARS = new ConcurrentHashMap<>();

  private Connectors() {}

  /** Looks for the connector on the class path, and then in the local jars and the packages. */
  static FileSystem open(URI location, List<Path> packages, Settings settings) throws IOException {
    Configuration configuration = HadoopConfigurations.forResources(settings);
    String connector = configuration.get("fs." + location.getScheme() + ".impl");
    if (connector != null
        && !FROM_JARS.containsKey(root(location))
        && configuration.getClassByNameOrNull(connector) == null) {
      configuration.setClassLoader(loaderOf(packages, settings));
      if (configuration.getClassByNameOrNull(connector) == null) {
        throw new IOException(
            "Cannot read from %s:// without %s. Put that connector in Heddle's jars/, in --packages, or on this machine in --jars."
                .formatted(location.getScheme(), connector));
      }
      FROM_JARS.put(root(location), FileSystem.newInstance(location, configuration));
    }
    return reopen(location, configuration);
  }

  /** The file system of a resource that has been found. */
  public static FileSystem reopen(URI location, Configuration configuration) throws IOException {
    FileSystem files = FROM_JARS.get(root(location));
    return files != null ? files : FileSystem.get(location, configuration);
  }

  /**
   * Call it before a program runs in this JVM. The program would load a connector from its jars a
   * second time, and Hadoop's statistics would hand that copy the objects of the first.
   */
  public static void requireNoneFromJars() throws IOException {
    if (!FROM_JARS.isEmpty()) {
      throw new IOException(
          "In client and local mode, jars and files at %s cannot be fetched with a connector from --jars or --packages. Put the connector in Heddle's jars/, or use --deploy-mode cluster."
              .formatted(String.join(" and ", FROM_JARS.keySet())));
    }
  }

  private static String root(URI location) {
    return location.getScheme() + "://" + location.getAuthority();
  }

  private static ClassLoader loaderOf(List<Path> packages, Settings settings) {
    List<Path> jars = new ArrayList<>();
    for (String entry : settings.get(ApplicationSettings.JARS)) {
      jars.addAll(Locations.onThisMachine(entry));
    }
    jars.addAll(packages);
    return new ApplicationClassLoader(
        jars,
        settings.get(JvmSettings.DRIVER_CLASS_PATH),
        false,
        Connectors.class.getClassLoader());
  }
}
