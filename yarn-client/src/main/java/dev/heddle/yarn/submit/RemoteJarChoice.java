package dev.heddle.yarn.submit;

import dev.heddle.bootstrap.jvm.Arrangement;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.files.DriverFiles;
import dev.heddle.driver.files.Resource;
import dev.heddle.driver.files.Resources;
import dev.heddle.yarn.home.HomeChoice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Fetches an application's jars to choose its arrangement. The launcher runs it in a JVM that has
 * the user's class path and login.
 */
public final class RemoteJarChoice {
  /** Starts the line of output that holds the choice, since a logger may write there too. */
  static final String ANSWER = "Heddle's arrangement: ";

  private RemoteJarChoice() {}

  /** Takes the arguments of spark-submit. */
  public static void main(String[] arguments) throws IOException {
    CommandLine line = CommandLine.parse(List.of(arguments));
    Settings settings =
        new MergedSettings(line, System.getenv(), System.getProperties()).settings();
    SparkSubmit.logIn(line, settings);
    // The Scala version is the application jar's, and only a home makes the others worth fetching.
    boolean all =
        new HomeChoice(line.rest(), line.mainClass(), settings, System.getenv()).mayBorrow();
    List<Resource> resources =
        all
            ? SparkSubmit.resources(line, settings)
            : Resources.ofSubmission(line.rest().get(0), settings).subList(0, 1);
    List<String> copies = new ArrayList<>();
    for (Path copy : DriverFiles.jars(resources, settings)) {
      copies.add(copy.toUri().toString().replace(",", "%2C"));
    }
    List<String> rest = new ArrayList<>(line.rest());
    rest.set(0, copies.remove(0));
    if (all) {
      settings = settings.with(ApplicationSettings.JARS, String.join(",", copies));
    }
    Arrangement chosen =
        new HomeChoice(rest, line.mainClass(), settings, System.getenv()).makeFromCopies();
    System.out.println("\n" + ANSWER + chosen);
    System.exit(0);
  }
}
