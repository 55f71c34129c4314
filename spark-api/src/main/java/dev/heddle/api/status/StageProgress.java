package dev.heddle.api.status;

import dev.heddle.driver.events.Event;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.task.Figures;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.AccumulableInfo;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.storage.RDDInfo;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** A stage attempt in Spark's terms, with the sum of what its tasks have done. */
final class StageProgress {
  private final Event.Stage stage;
  private final @Nullable Long submitted;
  private final Map<Long, Event.Addition> latest = new HashMap<>();
  private Figures sum = Figures.zeros();

  /** The time is null for a stage that was not seen to start. */
  StageProgress(Event.Stage stage, @Nullable Long submitted) {
    this.stage = stage;
    this.submitted = submitted;
  }

  int attempt() {
    return stage.attempt();
  }

  /** Gives the sum so far, as a snapshot that later tasks do not change. */
  Figures add(Figures figures, List<Event.Addition> additions) {
    Figures before = sum;
    sum = Figures.of(figure -> before.get(figure) + figures.get(figure));
    additions.forEach(addition -> latest.put(addition.copy().id(), addition));
    return sum;
  }

  StageInfo describe(Event.@Nullable StageCompleted completed) {
    var accumulables = new scala.collection.mutable.HashMap<Object, AccumulableInfo>();
    for (AccumulableInfo total : AccumulableInfos.ofStage(stage, latest.values(), sum)) {
      accumulables.put(total.id(), total);
    }
    List<RDDInfo> datasets = new ArrayList<>();
    stage.datasets().forEach(dataset -> datasets.add(describe(dataset)));
    Collections.reverse(datasets);
    return new StageInfo(
        stage.id(),
        stage.attempt(),
        stage.callSite(),
        stage.taskCount(),
        ScalaCollections.list(stage.parentIds()),
        Option.apply(submitted),
        Option.apply(completed == null ? null : completed.time()),
        Option.apply(completed == null ? null : completed.failure()),
        new TaskMetrics(sum),
        ScalaCollections.list(datasets),
        stage.callSite(),
        accumulables);
  }

  private static RDDInfo describe(Event.Dataset dataset) {
    return new RDDInfo(
        dataset.id(),
        Objects.requireNonNullElse(dataset.name(), dataset.kind()),
        dataset.partitions(),
        Objects.requireNonNullElse(dataset.level(), StorageLevel.NONE()),
        ScalaCollections.list(dataset.parentIds()),
        dataset.callSite(),
        dataset.scope());
  }
}
