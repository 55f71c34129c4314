package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.PartitionAction;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TaskAttemptContextImpl;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Writes one partition, and commits it if the driver allows. Gives the number of records. */
record OutputTask<T>(
    OutputApi api, Broadcast<HadoopSettings> settings, TaskIdentity identity, Content<T> content)
    implements PartitionAction<T, Long> {

  /** How records become a format's keys and values. */
  interface Content<T> extends Serializable {
    long write(Iterator<T> records, RecordWriter<Object, Object> out)
        throws IOException, InterruptedException;
  }

  @Override
  public Long apply(Iterator<T> records, RunningTask task) throws Exception {
    JobConf configuration = settings.value().copy();
    TaskAttemptContextImpl attempt =
        new TaskAttemptContextImpl(
            configuration, identity.assume(configuration, task.partitionId(), task));
    OutputFormat<Object, Object> format = api.format(configuration);
    OutputCommitter committer = format.getOutputCommitter(attempt);
    committer.setupTask(attempt);
    long bytesBefore = bytesWrittenByThisThread();
    long count;
    try (Abort abort = new Abort(() -> committer.abortTask(attempt))) {
      RecordWriter<Object, Object> writer = format.getRecordWriter(attempt);
      try (AutoCloseable closing = () -> writer.close(attempt)) {
        count = content.write(records, writer);
      }
      Path staged = renamedOutput(committer, attempt);
      if (staged != null && task.stageAttemptNumber() > 0) {
        // After a rollback, even a task that wrote nothing must replace the earlier commit.
        staged.getFileSystem(configuration).mkdirs(staged);
      }
      if (committer.needsTaskCommit(attempt)) {
        task.awaitCommitPermission(
            staged != null && Renames.areAtomicAt(staged, staged.getFileSystem(configuration)));
        committer.commitTask(attempt);
      }
      abort.cancel();
    }
    task.metrics().outputRecords = count;
    task.metrics().outputBytes = bytesWrittenByThisThread() - bytesBefore;
    return count;
  }

  /** The attempt's directory, if committing only renames it over that of any earlier attempt. */
  private static @Nullable Path renamedOutput(
      OutputCommitter committer, TaskAttemptContextImpl attempt) throws IOException {
    String algorithm = FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION;
    if (attempt.getConfiguration().getInt(algorithm, 2) != 1) {
      return null;
    }
    if (committer.getClass() == FileOutputCommitter.class) {
      return ((FileOutputCommitter) committer).getWorkPath();
    }
    return committer.getClass() == org.apache.hadoop.mapred.FileOutputCommitter.class
        ? ((org.apache.hadoop.mapred.FileOutputCommitter) committer).getTaskAttemptPath(attempt)
        : null;
  }

  @SuppressWarnings("deprecation") // Its successor does not count by thread.
  private static long bytesWrittenByThisThread() {
    long bytes = 0;
    for (FileSystem.Statistics statistics : FileSystem.getAllStatistics()) {
      bytes += statistics.getThreadStatistics().getBytesWritten();
    }
    return bytes;
  }

  record Pairs<K, V>() implements Content<Tuple2<K, V>> {
    @Override
    public long write(Iterator<Tuple2<K, V>> records, RecordWriter<Object, Object> out)
        throws IOException, InterruptedException {
      long count = 0;
      for (; records.hasNext(); count++) {
        Tuple2<K, V> pair = records.next();
        out.write(pair._1(), pair._2());
      }
      return count;
    }
  }
}
