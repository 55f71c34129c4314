package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.context.RunningTask;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobID;
import org.apache.hadoop.mapred.TaskAttemptID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;

/** The MapReduce job as which one input or output presents itself to Hadoop's formats. */
record TaskIdentity(String tracker, int job, TaskType type) implements Serializable {
  private static final AtomicInteger NEXT_JOB = new AtomicInteger();

  static TaskIdentity next() {
    return next(TaskType.MAP);
  }

  /** The type shows in the names of the new API's files, such as part-r-00000. */
  static TaskIdentity next(TaskType type) {
    return new TaskIdentity(
        Long.toString(System.currentTimeMillis()), NEXT_JOB.getAndIncrement(), type);
  }

  JobID jobId() {
    return new JobID(tracker, job);
  }

  /** Writes an attempt's ids into its configuration, where formats and committers look for them. */
  TaskAttemptID assume(JobConf configuration, int partition, int attempt) {
    TaskAttemptID id = new TaskAttemptID(tracker, job, type, partition, attempt);
    configuration.set(MRJobConfig.ID, id.getJobID().toString());
    configuration.set(MRJobConfig.TASK_ID, id.getTaskID().toString());
    configuration.set(MRJobConfig.TASK_ATTEMPT_ID, id.toString());
    configuration.setBoolean(MRJobConfig.TASK_ISMAP, true);
    configuration.setInt(MRJobConfig.TASK_PARTITION, partition);
    return id;
  }

  /** The attempt's number comes from the task id, so it differs across retries of a stage too. */
  TaskAttemptID assume(JobConf configuration, int partition, RunningTask task) {
    return assume(configuration, partition, (int) (task.taskAttemptId() & Integer.MAX_VALUE));
  }
}
