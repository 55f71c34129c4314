package dev.heddle.dataflow.context;

import dev.heddle.bootstrap.settings.Settings;
import org.jspecify.annotations.Nullable;

/** What a program can learn about the container that it runs in, from any thread. */
public record ExecutorIdentity(String id, Settings settings, ClassLoader loader) {
  private static volatile @Nullable ExecutorIdentity current;

  /** This executor's identity, or null in the driver's JVM. */
  public static @Nullable ExecutorIdentity current() {
    return current;
  }

  public void makeCurrent() {
    current = this;
  }
}
