package dev.heddle.dataflow.hadoop;

import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContextImpl;
import org.apache.hadoop.mapred.TaskAttemptContextImpl;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;

/** The driver's side of Hadoop's commit protocol: output appears only if the whole job succeeds. */
public final class OutputJob {
  private static final String SEPARATOR = "mapreduce.output.textoutputformat.separator";

  /** What a save needs of the driver. */
  public interface Runner<T> {
    Broadcast<HadoopSettings> broadcast(HadoopSettings settings);

    /** Returns when the action has run on every partition. */
    void run(PartitionAction<T, ?> action);
  }

  private OutputJob() {}

  /** Changes the configuration, which names the format and the destination. */
  public static <K, V> void savePairs(
      OutputApi api, JobConf configuration, boolean validate, Runner<Tuple2<K, V>> runner) {
    OutputTask.Content<Tuple2<K, V>> content =
        api.writesText(configuration)
            ? new TextContent.Pairs<>(configuration.get(SEPARATOR, "\t"))
            : new OutputTask.Pairs<>();
    save(api, configuration, validate, content, runner);
  }

  /**
   * Writes each record's {@code toString} as a line. The configuration names the directory and any
   * codec.
   */
  public static <T> void saveText(JobConf configuration, boolean validate, Runner<T> runner) {
    configuration.setOutputFormat(TextOutputFormat.class);
    configuration.setOutputKeyClass(NullWritable.class);
    configuration.setOutputValueClass(Text.class);
    save(OutputApi.OLD, configuration, validate, new TextContent.Lines<>(), runner);
  }

  private static <T> void save(
      OutputApi api,
      JobConf configuration,
      boolean validate,
      OutputTask.Content<T> content,
      Runner<T> runner) {
    try {
      HadoopSettings.withTokens(configuration);
      // The committers for object stores tell one job's uploads from another's by this.
      configuration.set("spark.sql.sources.writeJobUUID", UUID.randomUUID().toString());
      TaskIdentity identity =
          TaskIdentity.next(api == OutputApi.NEW ? TaskType.REDUCE : TaskType.MAP);
      TaskAttemptContextImpl setUp =
          new TaskAttemptContextImpl(configuration, identity.assume(configuration, 0, 0));
      JobContext job = new JobContextImpl(configuration, identity.jobId());
      OutputFormat<Object, Object> format = api.format(configuration);
      if (validate) {
        format.checkOutputSpecs(job);
      }
      OutputCommitter committer = format.getOutputCommitter(setUp);
      committer.setupJob(job);
      try (Abort abort = new Abort(() -> committer.abortJob(job, JobStatus.State.FAILED))) {
        runner.run(
            new OutputTask<>(
                api, runner.broadcast(new HadoopSettings(configuration)), identity, content));
        committer.commitJob(job);
        abort.cancel();
      }
    } catch (IOException | InterruptedException | ClassNotFoundException e) {
      throw Unchecked.rethrow(e);
    }
  }
}
