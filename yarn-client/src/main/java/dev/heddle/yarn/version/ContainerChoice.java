package dev.heddle.yarn.version;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.ScalaVersion;
import dev.heddle.bootstrap.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Chooses the Scala version in the first container of a cluster-mode application whose jar the
 * submitter does not have. The container's command runs it before the driver, and reads its exit
 * status.
 */
public final class ContainerChoice {
  private ContainerChoice() {}

  /** This class and its arguments. */
  public static List<String> command(String mainClass, Settings settings) {
    return List.of(
        ContainerChoice.class.getName(),
        CallersHome.scalaVersion(settings, System.getenv()).toString(),
        String.join(",", ScalaChoice.entryClasses(mainClass, settings)),
        String.join(",", settings.get(ApplicationSettings.CONTAINER_JARS)));
  }

  public static void main(String[] arguments) throws IOException {
    List<Path> jars = new ArrayList<>();
    for (String jar : arguments[2].split(",", -1)) {
      jars.add(Path.of(jar));
    }
    try (JarEvidence evidence = new JarEvidence(jars, List.of(arguments[1].split(",", -1)))) {
      System.exit(evidence.version().orElse(ScalaVersion.parse(arguments[0])).exitStatus());
    }
  }
}
