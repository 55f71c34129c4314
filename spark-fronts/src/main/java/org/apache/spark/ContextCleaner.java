package org.apache.spark;

import java.lang.ref.Cleaner;
import org.apache.spark.scheduler.SparkListener;

/** Removes a session's listener once the program has let go of the session. */
public class ContextCleaner {
  static final Cleaner CLEANER = Cleaner.create();

  private final SparkContext context;

  ContextCleaner(SparkContext context) {
    this.context = context;
  }

  public void registerSparkListenerForCleanup(Object owner, SparkListener listener) {
    CLEANER.register(owner, () -> context.removeSparkListener(listener));
  }
}
