package dev.heddle.master.yarn;

import dev.heddle.driver.Driver;
import org.jspecify.annotations.Nullable;

/** This JVM's latest driver on YARN, which a program may end without having stopped. */
public final class LatestDriver {
  private static volatile @Nullable Driver latest;

  private LatestDriver() {}

  public static void set(Driver driver) {
    latest = driver;
  }

  /** Lets its listeners hear the end, unless they have already. */
  public static void stop() {
    Driver driver = latest;
    if (driver != null) {
      driver.stop();
    }
  }
}
