package dev.heddle.fronts.shuffle;

import dev.heddle.api.context.Application;
import java.util.Map;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.shuffle.api.ShuffleDriverComponents;

/** Frees the shuffles of a query that has ended. A shuffle that is read again is recomputed. */
public record ShuffleRemoval(Application application) implements ShuffleDriverComponents {
  /** Never waits, since no later job can see the output. */
  @Override
  public void removeShuffle(int shuffleId, boolean blocking) {
    ShuffleDependency<?, ?, ?> dependency = application.datasets().findShuffle(shuffleId);
    if (dependency != null) {
      application.driver().clearShuffle(dependency.shuffle());
    }
  }

  /** Executors need no settings for their shuffles. */
  @Override
  public Map<String, String> initializeApplication() {
    return Map.of();
  }

  /** Executors delete their own files. */
  @Override
  public void cleanupApplication() {}
}
