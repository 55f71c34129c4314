package dev.heddle.dataflow.hadoop;

import dev.heddle.bootstrap.settings.Settings;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.mapred.JobConf;
import org.apache.spark.broadcast.Broadcast;

/**
 * The configuration of an input, which is asked for when the input is first listed. Driver only.
 *
 * @param forListing gives a copy that a format may change
 * @param forTasks is given that copy afterwards
 */
public record InputSetup(
    Settings settings,
    Supplier<JobConf> forListing,
    Function<JobConf, Broadcast<HadoopSettings>> forTasks) {

  /** The listing and the tasks have the same configuration. */
  public static InputSetup fixed(Settings settings, Broadcast<HadoopSettings> hadoop) {
    return new InputSetup(settings, () -> hadoop.value().copy(), listed -> hadoop);
  }

  public InputSetup listingWith(Supplier<JobConf> configuration) {
    return new InputSetup(settings, configuration, forTasks);
  }
}
