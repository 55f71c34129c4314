package dev.heddle.yarn;

import dev.heddle.bootstrap.loading.UserProgram.Outcome;
import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.master.yarn.HadoopSettings;
import dev.heddle.yarn.staging.Resource;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Starts the driver that a SparkContext's final settings ask for. */
public final class Drivers {
  /** What spark-submit was given. The program may change its settings, but keeps these files. */
  private record Submission(Settings settings, List<Resource> resources) {}

  private static volatile Submission submission = new Submission(new Settings(Map.of()), List.of());
  private static volatile Outcome programOutcome = Outcome.SUCCESS;

  private Drivers() {}

  /** Called before the program's main runs in this JVM. */
  public static void submittedWith(Settings settings, List<Resource> resources) {
    submission = new Submission(settings, resources);
  }

  /** Gives a status to an application whose context was never stopped. */
  public static void programEnded(Outcome outcome) {
    programOutcome = outcome;
  }

  public static Configuration hadoopConfiguration(Settings settings) {
    return HadoopSettings.forApplication(settings);
  }
}
