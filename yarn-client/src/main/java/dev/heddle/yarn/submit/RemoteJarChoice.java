package dev.heddle.yarn.submit;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.files.DriverFiles;
import dev.heddle.driver.files.Resource;
import dev.heddle.driver.files.Resources;
import dev.heddle.yarn.version.ScalaChoice;
import java.io.IOException;
import java.util.List;

/**
 * Fetches an application's jar to choose the Scala version for a driver on this machine. The
 * launcher runs it in a JVM that has the user's class path and login, and reads its exit status.
 */
public final class RemoteJarChoice {
  private RemoteJarChoice() {}

  /** Takes the arguments of spark-submit. */
  public static void main(String[] arguments) throws IOException {
    CommandLine line = CommandLine.parse(List.of(arguments));
    Settings settings =
        new MergedSettings(line, System.getenv(), System.getProperties()).settings();
    SparkSubmit.logIn(line, settings);
    Resource jar = Resources.ofSubmission(line.rest().get(0), settings).get(0);
    String copy = DriverFiles.localCopy(jar, settings).toString();
    System.exit(
        new ScalaChoice(copy, line.mainClass(), settings).preference(System.getenv()).exitStatus());
  }
}
