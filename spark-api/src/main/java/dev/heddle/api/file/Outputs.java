package dev.heddle.api.file;

import dev.heddle.api.transform.Records;
import dev.heddle.bootstrap.settings.ApiSettings;
import dev.heddle.dataflow.hadoop.HadoopSettings;
import dev.heddle.dataflow.hadoop.ObjectFiles;
import dev.heddle.dataflow.hadoop.OutputApi;
import dev.heddle.dataflow.hadoop.OutputJob;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** The actions that save a dataset. A configuration that is passed in is not changed. */
public final class Outputs {
  private Outputs() {}

  /** The classes of a Hadoop output. */
  public record Types(Class<?> key, Class<?> value, Class<?> format) {}

  public static <T> void text(
      RDD<T> input, String path, @Nullable Class<? extends CompressionCodec> codec) {
    input.application().datasets().skipIds(1);
    JobConf job = writing(newJob(input, codec), path);
    OutputJob.saveText(job, validates(input), new Runner<>(input));
  }

  public static <T> void objects(RDD<T> input, String path) {
    input.application().datasets().skipIds(1);
    Types types =
        new Types(NullWritable.class, BytesWritable.class, SequenceFileOutputFormat.class);
    file(
        Records.mapPartitions(input, new ObjectFiles.Pack<>(input.elementClassTag()), false),
        OutputApi.OLD,
        path,
        types,
        newJob(input, null));
  }

  public static <K, V> void file(
      RDD<Tuple2<K, V>> pairs,
      OutputApi api,
      String path,
      Types types,
      Configuration configuration) {
    JobConf job = writing(new JobConf(configuration), path);
    job.setOutputKeyClass(types.key());
    job.setOutputValueClass(types.value());
    if (api == OutputApi.OLD) {
      job.setOutputFormat(types.format().asSubclass(OutputFormat.class));
    } else {
      job.set(MRJobConfig.OUTPUT_FORMAT_CLASS_ATTR, types.format().getName());
    }
    dataset(pairs, api, job);
  }

  /** The configuration names the format and the destination. */
  public static <K, V> void dataset(
      RDD<Tuple2<K, V>> pairs, OutputApi api, Configuration configuration) {
    OutputJob.savePairs(api, new JobConf(configuration), validates(pairs), new Runner<>(pairs));
  }

  /** The application's configuration, compressing with the codec if there is one. */
  public static JobConf newJob(RDD<?> input, @Nullable Class<? extends CompressionCodec> codec) {
    return compressed(input.application().hadoop().newJob(), codec);
  }

  /** Makes the job compress with the codec, if there is one. The job itself is changed. */
  public static JobConf compressed(JobConf job, @Nullable Class<? extends CompressionCodec> codec) {
    if (codec != null) {
      FileOutputFormat.setOutputCompressorClass(job, codec);
      SequenceFileOutputFormat.setOutputCompressionType(job, SequenceFile.CompressionType.BLOCK);
    }
    return job;
  }

  private static JobConf writing(JobConf job, String path) {
    try {
      Path directory = new Path(path);
      FileOutputFormat.setOutputPath(job, directory.getFileSystem(job).makeQualified(directory));
      return job;
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  private static boolean validates(RDD<?> input) {
    return input.application().settings().get(ApiSettings.VALIDATE_OUTPUT);
  }

  private record Runner<T>(RDD<T> input) implements OutputJob.Runner<T> {
    @Override
    public Broadcast<HadoopSettings> broadcast(HadoopSettings settings) {
      return input.application().driver().broadcast(settings);
    }

    @Override
    public void run(PartitionAction<T, ?> action) {
      input.application().results(input.node(), action);
    }
  }
}
