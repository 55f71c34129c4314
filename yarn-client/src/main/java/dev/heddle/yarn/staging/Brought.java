package dev.heddle.yarn.staging;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.files.Resource;
import dev.heddle.driver.files.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Finds all that a submission brings. Ivy is loaded only for packages. */
public final class Brought {
  private Brought() {}

  /** The application's jar first, and the packages last. */
  public static List<Resource> resources(String applicationJar, Settings settings)
      throws IOException {
    List<Path> packages =
        settings.get(ApplicationSettings.PACKAGES).isEmpty()
            ? List.of()
            : Packages.resolve(settings);
    return Resources.ofSubmission(applicationJar, packages, settings);
  }
}
