package dev.heddle.api.file;

import dev.heddle.api.context.Arguments;
import dev.heddle.api.context.HadoopAccess;
import dev.heddle.api.transform.Records;
import dev.heddle.dataflow.hadoop.CheckpointNode;
import dev.heddle.dataflow.hadoop.HadoopSettings;
import dev.heddle.dataflow.hadoop.NewApiInputNode;
import dev.heddle.dataflow.hadoop.ObjectFiles;
import dev.heddle.dataflow.hadoop.OldApiInputNode;
import dev.heddle.dataflow.hadoop.TextFileNode;
import dev.heddle.dataflow.hadoop.WholeFilesNode;
import dev.heddle.types.language.Unchecked;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FixedLengthInputFormat;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.input.PortableDataStream;
import org.apache.spark.rdd.HadoopRDD;
import org.apache.spark.rdd.NewHadoopRDD;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;

/** The datasets that are read from files. Paths are globs, separated by commas. */
public final class Inputs {
  /** A binary file weighs this much more than its length, for the cost of opening it. */
  private static final long OPENING_BYTES = 4 << 20;

  private static final long LARGEST_PARTITION_BYTES = 128 << 20;

  private Inputs() {}

  public static RDD<String> text(SparkContext context, String paths, int minPartitions) {
    return new RDD<>(
            context, new TextFileNode(context.running().hadoop().snapshot(), paths, minPartitions))
        .setName(paths);
  }

  public static RDD<Tuple2<String, String>> wholeText(
      SparkContext context, String paths, int minPartitions) {
    return wholeFiles(
        context,
        paths,
        (bytes, files) -> (long) Math.ceil((double) bytes / Math.max(1, minPartitions)),
        new WholeFilesNode.AsText());
  }

  public static RDD<Tuple2<String, PortableDataStream>> binary(
      SparkContext context, String paths, int minPartitions) {
    int cores = Math.max(context.defaultParallelism(), minPartitions);
    return wholeFiles(
        context,
        paths,
        (bytes, files) ->
            Math.min(
                LARGEST_PARTITION_BYTES,
                Math.max(OPENING_BYTES, (bytes + files * OPENING_BYTES) / cores)),
        new AsStream());
  }

  private record AsStream() implements Function2<String, HadoopSettings, PortableDataStream> {
    @Override
    public PortableDataStream call(String file, HadoopSettings settings) {
      return new PortableDataStream(file, settings);
    }
  }

  private static <V> RDD<Tuple2<String, V>> wholeFiles(
      SparkContext context,
      String paths,
      WholeFilesNode.Packing packing,
      Function2<String, HadoopSettings, V> reader) {
    HadoopAccess hadoop = context.running().hadoop();
    return new RDD<>(
            context,
            new WholeFilesNode<>(hadoop.publish(reading(hadoop.newJob(), paths)), packing, reader))
        .setName(paths);
  }

  public static RDD<byte[]> binaryRecords(SparkContext context, String paths, int length) {
    Arguments.require(length > 0, "The length of a record must be positive, but is " + length);
    JobConf job = context.running().hadoop().newJob();
    FixedLengthInputFormat.setRecordLength(job, length);
    return Records.map(
        newApiFile(context, paths, FixedLengthInputFormat.class, job),
        new ObjectFiles.CopyBytes<>());
  }

  public static <K, V> HadoopRDD<K, V> sequence(
      SparkContext context, String paths, int minPartitions) {
    Class<SequenceFileInputFormat<K, V>> format = Unchecked.cast(SequenceFileInputFormat.class);
    return oldApiFile(context, paths, format, minPartitions);
  }

  public static <T> RDD<T> objects(SparkContext context, String paths, int minPartitions) {
    return Records.flatMap(
        Inputs.<NullWritable, BytesWritable>sequence(context, paths, minPartitions),
        new ObjectFiles.Unpack<>());
  }

  public static <T> RDD<T> checkpoint(SparkContext context, String directory) {
    return new RDD<>(
        context, new CheckpointNode<>(context.running().hadoop().snapshot(), directory));
  }

  public static <K, V> HadoopRDD<K, V> oldApiFile(
      SparkContext context,
      String paths,
      Class<? extends InputFormat<K, V>> format,
      int minPartitions) {
    HadoopRDD<K, V> pairs =
        oldApi(context, reading(context.running().hadoop().newJob(), paths), format, minPartitions);
    pairs.setName(paths);
    return pairs;
  }

  public static <K, V> HadoopRDD<K, V> oldApi(
      SparkContext context,
      JobConf job,
      Class<? extends InputFormat<K, V>> format,
      int minPartitions) {
    return new HadoopRDD<>(
        context,
        new OldApiInputNode<>(context.running().hadoop().publish(job), format, minPartitions));
  }

  public static <K, V> NewHadoopRDD<K, V> newApiFile(
      SparkContext context,
      String paths,
      Class<? extends org.apache.hadoop.mapreduce.InputFormat<K, V>> format,
      Configuration configuration) {
    NewHadoopRDD<K, V> pairs = newApi(context, reading(new JobConf(configuration), paths), format);
    pairs.setName(paths);
    return pairs;
  }

  public static <K, V> NewHadoopRDD<K, V> newApi(
      SparkContext context,
      Configuration configuration,
      Class<? extends org.apache.hadoop.mapreduce.InputFormat<K, V>> format) {
    return new NewHadoopRDD<>(
        context,
        new NewApiInputNode<>(
            context.running().hadoop().publish(new JobConf(configuration)), format));
  }

  /** Both of Hadoop's APIs read the paths from the same key. */
  private static JobConf reading(JobConf job, String paths) {
    FileInputFormat.setInputPaths(job, paths);
    return job;
  }
}
