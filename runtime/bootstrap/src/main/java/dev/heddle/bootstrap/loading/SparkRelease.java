package dev.heddle.bootstrap.loading;

/** The release of Spark whose API and event log Heddle follows. */
public final class SparkRelease {
  public static final String VERSION = "4.3.0";

  private SparkRelease() {}
}
