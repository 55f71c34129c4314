package dev.heddle.yarn.submit;

import dev.heddle.bootstrap.settings.ApplicationSettings;
import dev.heddle.bootstrap.settings.InvalidSettingException;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.driver.text.Terminal;
import dev.heddle.yarn.compare.ComparedJob;
import dev.heddle.yarn.compare.TwinRuns;
import dev.heddle.yarn.preflight.Candidate;
import dev.heddle.yarn.preflight.Decision;
import dev.heddle.yarn.preflight.EngineChoice;
import dev.heddle.yarn.preflight.Obstacle;
import dev.heddle.yarn.preflight.Preflight;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Checks a command line that has --compare, and hands it to {@link TwinRuns}. */
final class CompareRequest {
  /** Flags that only the application gets. The job that compares the outputs has its own. */
  private static final Set<Flag> OF_THE_APPLICATION =
      Set.of(Flag.CLASS, Flag.NAME, Flag.JARS, Flag.VERBOSE);

  private CompareRequest() {}

  /** Returns the status to exit with. */
  static int run(CommandLine line, MergedSettings merged) throws IOException {
    ComparedJob compared = job(line);
    Settings settings = merged.settings().with(ApplicationSettings.ENGINE, "heddle");
    Candidate job =
        new Candidate(line.rest(), line.mainClass(), settings, merged.origins(), System.getenv());
    Decision decision = EngineChoice.make(job, Preflight::anywhere);
    if (!decision.obstacles().isEmpty()) {
      if (decision instanceof Decision.Refused) {
        // Spark's run, which may take hours, would have nothing to be compared with.
        throw new InvalidSettingException(
            "Heddle cannot run this job, so nothing was run or compared. "
                + String.join(" ", decision.obstacles().stream().map(Obstacle::text).toList()));
      }
      Terminal.say(
          "Warning: with the engine left at auto, this job goes to Spark. "
              + decision.obstacles().get(0).text());
    }
    return TwinRuns.compare(compared, settings);
  }

  private static ComparedJob job(CommandLine line) {
    if (!line.has(Flag.COMPARE)) {
      throw new InvalidSettingException(Flag.WRITES_NO_FILES + " goes only with --compare.");
    }
    List<String> shared = new ArrayList<>();
    List<String> own = new ArrayList<>();
    for (Flag flag : line.flags().keySet()) {
      List<String> words = OF_THE_APPLICATION.contains(flag) ? own : shared;
      for (String value : line.all(flag)) {
        if (!flag.valueName.isEmpty()) {
          words.addAll(List.of(flag.toString(), value));
        } else if (flag != Flag.COMPARE && flag != Flag.WRITES_NO_FILES) {
          words.add(flag.toString());
        }
      }
    }
    ComparedJob job = new ComparedJob(shared, own, line.rest());
    if (job.writesFiles() == line.has(Flag.WRITES_NO_FILES)) {
      throw new InvalidSettingException(
          job.writesFiles()
              ? "The command has both {out} and --writes-no-files. Remove one of them."
              : "--compare runs the job twice, so each run needs an output path of its own. Write"
                  + " {out} in place of that path, in an argument or a --conf. If the job writes"
                  + " no files, add --writes-no-files.");
    }
    return job;
  }
}
