package dev.heddle.yarn.submit;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.yarn.home.UserCache;
import dev.heddle.yarn.preflight.Decision;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Asks spark-class to give a job to Spark. */
final class HandOver {
  /** A variable that Spark's spark-submit gets. It tells which job was handed over. */
  private static final String MARK = "HEDDLE_HANDED_OVER";

  private HandOver() {}

  /**
   * Says why, and returns {@code --hand-over}, the home, a variable to set and Spark's arguments.
   */
  static List<String> words(
      CommandLine line, Decision.OnSpark decision, Map<String, String> environment) {
    // Identify the job by its class, jar and arguments, since a site's wrapper may add flags.
    String job = UserCache.digest(line.mainClass() + line.rest());
    if (job.equals(environment.get(MARK))) {
      throw new InvalidSettingException(
          "The job was handed to %s, which has called Heddle's spark-submit again. Set %s to Spark's own directory."
              .formatted(
                  decision.home().resolve("bin/spark-submit"),
                  ApplicationSettings.SPARK_HOME.key()));
    }
    System.err.println("Running on Spark: " + decision.summary());
    List<String> words =
        new ArrayList<>(List.of("--hand-over", decision.home().toString(), MARK + "=" + job));
    words.addAll(line.forSpark());
    return words;
  }
}
