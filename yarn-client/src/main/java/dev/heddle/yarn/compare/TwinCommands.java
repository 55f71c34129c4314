package dev.heddle.yarn.compare;

import dev.heddle.bootstrap.jvm.RuntimeLayout;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.CompareSettings;
import dev.heddle.bootstrap.settings.MonitoringSettings;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.YarnSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The arguments of the three submissions: the two runs, and the job that compares them. */
record TwinCommands(ComparedJob job, Settings settings, RunsDirectory directory) {
  static final String COMPARISON = "comparison";

  /** Overrides settings that are meant for the user's job and could break the comparison. */
  private static final List<String> OF_THE_COMPARISON =
      List.of(
          "spark.heddle.sparkLibraries=auto",
          "spark.serializer=org.apache.spark.serializer.JavaSerializer",
          "spark.extraListeners=",
          "spark.driver.userClassPathFirst=false",
          "spark.executor.userClassPathFirst=false");

  /** The YARN tag by which a submission's applications are found, without parsing its log. */
  String tag(String run) {
    return "compare-" + directory.name() + "-" + run;
  }

  List<String> ofRun(String engine) throws IOException {
    List<String> words = options(engine, engine);
    words.addAll(job.ownOptions());
    words.addAll(job.jarAndArguments());
    return withOutputPath(words, engine);
  }

  List<String> ofComparison(Path logs) throws IOException {
    List<String> words = options("heddle", COMPARISON);
    OF_THE_COMPARISON.forEach(setting -> Collections.addAll(words, "--conf", setting));
    if (settings.contains(MonitoringSettings.REPORT)) {
      Collections.addAll(words, "--report", logs.resolve("comparison.html").toString());
    }
    // Object files and sequence files hold the application's classes.
    List<String> jars = new ArrayList<>(job.jarAndArguments().subList(0, 1));
    jars.addAll(settings.get(ApplicationSettings.JARS));
    Collections.addAll(
        words,
        "--jars",
        String.join(",", jars),
        "--name",
        "Comparison " + directory.name(),
        "--class",
        "dev.heddle.comparison.ComparisonJob",
        RuntimeLayout.directory().resolve("heddle-comparison.jar").toString(),
        directory.location().toString(),
        Boolean.toString(job.writesFiles()),
        settings.get(CompareSettings.TOLERANCE).toString(),
        settings.get(CompareSettings.FLOAT_TOLERANCE).toString(),
        settings.get(CompareSettings.ABSOLUTE_TOLERANCE).toString());
    return withOutputPath(words, COMPARISON);
  }

  private List<String> options(String engine, String run) {
    List<String> tags = new ArrayList<>(settings.get(YarnSettings.TAGS));
    tags.add(tag(run));
    List<String> words = new ArrayList<>(job.sharedOptions());
    Collections.addAll(
        words,
        "--conf",
        ApplicationSettings.ENGINE.key() + "=" + engine,
        "--conf",
        YarnSettings.TAGS.key() + "=" + String.join(",", tags),
        "--conf",
        YarnSettings.WAIT_FOR_COMPLETION.key() + "=true");
    return words;
  }

  private List<String> withOutputPath(List<String> words, String run) throws IOException {
    if (words.stream().anyMatch(word -> word.contains(ComparedJob.PLACEHOLDER))) {
      String path = directory.newOutputPath(run);
      words.replaceAll(word -> word.replace(ComparedJob.PLACEHOLDER, path));
    }
    return words;
  }
}
