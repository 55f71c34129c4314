package dev.heddle.monitoring.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.bootstrap.logging.RollingOutput;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.MonitoringSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.text.Terminal;
import dev.heddle.monitoring.state.ApplicationState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The file of {@code --report}. */
public final class Report {
  /** The report's name among the container logs of a cluster-mode driver. */
  public static final String LOG_NAME = "report.html";

  private Report() {}

  /** Where this JVM is to write the report. Refuses an unusable place before the job runs. */
  public static Optional<Path> destination(Settings settings) {
    String given = settings.find(MonitoringSettings.REPORT).orElse(null);
    if (given == null) {
      return Optional.empty();
    }
    String logs = System.getProperty(RollingOutput.LOG_DIRECTORY);
    Path file = (logs == null ? Path.of(given) : Path.of(logs, LOG_NAME)).toAbsolutePath();
    Path directory = file.getParent();
    if (Files.isDirectory(file)
        || directory == null
        || !Files.isDirectory(directory)
        || !Files.isWritable(Files.exists(file) ? file : directory)) {
      throw new InvalidSettingException(
          "Cannot write the report to "
              + file
              + ". Give --report a file in a directory that exists and is writable.");
    }
    if (file.toFile().length() > 0 && !file.toString().matches("(?is).*\\.html?")) {
      throw new InvalidSettingException(
          "The report would replace "
              + file
              + ", which is not an HTML file. Give --report a name such as report.html.");
    }
    return Optional.of(file);
  }

  /** Warns, and returns false, if the file cannot be written. */
  static boolean write(ApplicationState state, Path file) {
    try {
      Files.write(file, UiPage.report(state).getBytes(UTF_8));
      return true;
    } catch (IOException e) {
      Terminal.say("Warning: could not write the report " + file + ": " + e);
      return false;
    }
  }

  /** Prints the report's path. In cluster mode the submitter does that, once it has its copy. */
  static void announce(Path file) {
    if (System.getProperty(RollingOutput.LOG_DIRECTORY) == null) {
      Terminal.say("Report: " + file);
    }
  }
}
