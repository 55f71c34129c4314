package dev.heddle.bootstrap.settings;

import static dev.heddle.bootstrap.settings.SettingType.FRACTION;
import static dev.heddle.bootstrap.settings.SettingType.NUMBER;
import static dev.heddle.bootstrap.settings.SettingType.TEXT;

/** What spark-submit --compare reads. */
public final class CompareSettings {
  public static final Setting<String> DIRECTORY =
      new Setting<>(
          "spark.heddle.compare.directory",
          TEXT,
          "heddle-compare",
          "Where each comparison gets a new directory. A relative path is in your home on HDFS, or"
              + " in the working directory if the default file system is local.");
  public static final Setting<Double> TOLERANCE =
      new Setting<>(
          "spark.heddle.compare.tolerance",
          FRACTION,
          "1e-9",
          "By what fraction of the larger one two doubles, or two decimals in text, may differ.");
  public static final Setting<Double> FLOAT_TOLERANCE =
      new Setting<>(
          "spark.heddle.compare.floatTolerance",
          FRACTION,
          "1e-6",
          "The same for floats of 32 bits, in formats that have types.");
  public static final Setting<Double> ABSOLUTE_TOLERANCE =
      new Setting<>(
          "spark.heddle.compare.absoluteTolerance",
          NUMBER,
          "0",
          "A difference that is allowed at any size, for sums that should come to zero.");

  private CompareSettings() {}
}
