package dev.heddle.yarn.preflight;

import dev.heddle.bootstrap.loading.UnsupportedApi;
import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.Setting;
import dev.heddle.bootstrap.settings.SettingChecks;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.SparkHome;
import dev.heddle.driver.files.Resources;
import dev.heddle.yarn.preflight.Obstacle.Kind;
import dev.heddle.yarn.version.CallersHome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives a job to Heddle or to Spark, or refuses it. */
public final class EngineChoice {
  private static final Setting<String> ENGINE = ApplicationSettings.ENGINE;

  /** What Spark's own scripts give in place of a jar. */
  private static final List<String> SHELLS =
      List.of("spark-shell", "pyspark-shell", "sparkr-shell", "pyspark-shell-main");

  /** Reads a job's jars. */
  public interface Examiner {
    Verdict examine(Candidate job) throws IOException;
  }

  private EngineChoice() {}

  /** The examiner is asked only if the command line and the settings leave the choice open. */
  public static Decision make(Candidate job, Examiner examiner) throws IOException {
    Settings settings = job.settings();
    // Checked first, since Spark would ignore a mistake in one of Heddle's own settings.
    SettingChecks.requireValid(settings.startingWith("spark.heddle."), job.origins());
    String engine = settings.get(ENGINE);
    if (engine.equals("spark")) {
      String reason = ENGINE.key() + " is spark.";
      Optional<Path> spark = CallersHome.toHandOverTo(settings, job.environment());
      return spark.isPresent()
          ? new Decision.OnSpark(spark.get(), reason, List.of())
          : new Decision.Refused(reason + " " + lackOfSpark(job), List.of());
    }
    Verdict verdict = judge(job, examiner);
    List<Obstacle> obstacles = verdict.obstacles();
    Optional<Path> spark =
        obstacles.isEmpty()
            ? Optional.empty()
            : CallersHome.toHandOverTo(settings, job.environment());
    if (spark.isPresent() && engine.equals("auto")) {
      return new Decision.OnSpark(spark.get(), obstacles.get(0).text(), obstacles);
    }
    StringBuilder reason = new StringBuilder();
    for (Obstacle obstacle : obstacles) {
      reason.append(obstacle.text()).append(' ');
      if (obstacle.kind() == Kind.REFUSAL) {
        return new Decision.Refused(obstacle.text(), obstacles);
      }
      if (obstacle.kind() == Kind.FAILURE) {
        String remedy =
            spark.isPresent()
                ? "To run it on Spark, set " + ENGINE.key() + " to auto."
                : lackOfSpark(job);
        return new Decision.Refused(reason + "Nothing was run. " + remedy, obstacles);
      }
    }
    return new Decision.OnHeddle(verdict);
  }

  private static Verdict judge(Candidate job, Examiner examiner) throws IOException {
    Optional<String> part = outOfScope(job);
    if (part.isPresent()) {
      return Verdict.against(new Obstacle(Kind.FAILURE, "Heddle does not run " + part.get() + "."));
    }
    try {
      SettingChecks.requireValid(job.settings(), job.origins());
      Resources.requireUsableHere(job.settings());
      return withMastersInArguments(job, examiner.examine(job));
    } catch (InvalidSettingException reason) {
      return Verdict.against(Obstacle.refusal(reason));
    }
  }

  /** Many programs take their master as an argument, which a cached verdict does not cover. */
  private static Verdict withMastersInArguments(Candidate job, Verdict verdict) {
    List<Obstacle> obstacles = new ArrayList<>(verdict.obstacles());
    for (String argument : job.jarAndArguments()) {
      String value = argument.substring(argument.indexOf('=') + 1);
      if (SettingsInCode.OTHER_MASTER.matcher(value).matches()) {
        obstacles.add(Obstacle.doubt("The argument %s names a master that Heddle lacks.", value));
      }
    }
    return new Verdict(verdict.arrangement(), verdict.settled(), obstacles);
  }

  private static Optional<String> outOfScope(Candidate job) {
    if (SHELLS.contains(job.jar())) {
      return Optional.of("Spark's shells");
    }
    if (job.jar().endsWith(".py")) {
      return Optional.of("Python");
    }
    return job.jar().endsWith(".R") || job.jar().endsWith(".r")
        ? Optional.of("R")
        : UnsupportedApi.outOfScope(job.mainClass());
  }

  private static String lackOfSpark(Candidate job) {
    Map<String, String> environment = job.environment();
    Optional<Path> named = CallersHome.directory(job.settings(), environment);
    return named.isEmpty()
        ? "There is no Spark home to borrow from, or to hand the job to. " + SparkHome.REMEDY
        : "The job cannot be handed to Spark, since %s has no bin/spark-submit other than Heddle's."
                .formatted(named.get())
            + " "
            + SparkHome.REMEDY;
  }
}
