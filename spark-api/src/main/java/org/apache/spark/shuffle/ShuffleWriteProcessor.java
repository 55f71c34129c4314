package org.apache.spark.shuffle;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.MapOutput;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.types.bridge.ScalaSerializable;
import org.apache.spark.TaskContext;

/** Says where a map task reports what it wrote. Heddle does the writing. */
public class ShuffleWriteProcessor implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  public ShuffleWriteMetricsReporter createMetricsReporter(TaskContext task) {
    return task.taskMetrics().shuffleWriteMetrics();
  }

  /** For the engine: passes each map task's output figures to this processor's reporter. */
  public final Shuffle.Observer observer() {
    return new Reporting(this);
  }

  private record Reporting(ShuffleWriteProcessor processor) implements Shuffle.Observer {
    @Override
    public void accept(MapOutput output, RunningTask task) {
      ShuffleWriteMetricsReporter reporter = processor.createMetricsReporter(task);
      reporter.incBytesWritten(output.bytes());
      reporter.incRecordsWritten(output.records());
      reporter.incWriteTime(output.writeNanos());
    }
  }
}
