package dev.heddle.api.file;

import dev.heddle.api.context.Arguments;
import dev.heddle.api.context.HadoopAccess;
import dev.heddle.api.lineage.Recipe;
import dev.heddle.api.lineage.Step;
import dev.heddle.api.transform.Records;
import dev.heddle.bootstrap.settings.FileSettings;
import dev.heddle.dataflow.hadoop.CheckpointNode;
import dev.heddle.dataflow.hadoop.HadoopSettings;
import dev.heddle.dataflow.hadoop.InputSetup;
import dev.heddle.dataflow.hadoop.NewApiInputNode;
import dev.heddle.dataflow.hadoop.ObjectFiles;
import dev.heddle.dataflow.hadoop.OldApiInputNode;
import dev.heddle.dataflow.hadoop.TextFileNode;
import dev.heddle.dataflow.hadoop.WholeFilesNode;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.lib.input.FixedLengthInputFormat;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.input.PortableDataStream;
import org.apache.spark.rdd.HadoopRDD;
import org.apache.spark.rdd.NewHadoopRDD;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** The datasets that are read from files. Paths are globs, separated by commas. */
public final class Inputs {
  private Inputs() {}

  public static RDD<String> text(SparkContext context, String paths, int minPartitions) {
    InputSetup setup = context.running().hadoop().sharedSetup();
    RDD<?> shown =
        new HadoopRDD<LongWritable, Text>(
            context,
            () -> {
              HadoopAccess hadoop = context.running().hadoop();
              return new OldApiInputNode<>(
                  hadoop.ownSetup(() -> reading(hadoop.newJob(), paths)),
                  TextInputFormat.class,
                  minPartitions);
            });
    return Recipe.fused(
            shown.setName(paths),
            List.of(),
            ScalaCollections.<String>tag(String.class),
            () -> new TextFileNode(setup, paths, minPartitions))
        .setName(paths);
  }

  public static RDD<Tuple2<String, String>> wholeText(
      SparkContext context, String paths, int minPartitions) {
    RDD<Tuple2<String, String>> read =
        new Step.WholeTextFileRDD<>(
            wholeFiles(
                context,
                paths,
                (bytes, files) -> (long) Math.ceil((double) bytes / Math.max(1, minPartitions)),
                new WholeFilesNode.AsText()));
    return Recipe.step(read, read.elementClassTag(), read::node).setName(paths);
  }

  public static RDD<Tuple2<String, PortableDataStream>> binary(
      SparkContext context, String paths, int minPartitions) {
    int cores = Math.max(context.defaultParallelism(), minPartitions);
    long largest = context.running().settings().get(FileSettings.PARTITION_BYTES);
    long opening = context.running().settings().get(FileSettings.OPENING_BYTES);
    return new Step.BinaryFileRDD<>(
            wholeFiles(
                context,
                paths,
                (bytes, files) ->
                    Math.min(largest, Math.max(opening, (bytes + files * opening) / cores)),
                new AsStream()))
        .setName(paths);
  }

  private record AsStream() implements Function2<String, HadoopSettings, PortableDataStream> {
    @Override
    public PortableDataStream call(String file, HadoopSettings settings) {
      return new PortableDataStream(file, settings);
    }
  }

  private static <V> Recipe<Tuple2<String, V>> wholeFiles(
      SparkContext context,
      String paths,
      WholeFilesNode.Packing packing,
      Function2<String, HadoopSettings, V> reader) {
    JobConf job = reading(context.running().hadoop().newJob(), paths);
    InputSetup setup = frozen(context, job);
    return Recipe.source(
        context, Recipe.pairTag(), () -> new WholeFilesNode<>(setup, packing, reader));
  }

  public static RDD<byte[]> binaryRecords(SparkContext context, String paths, int length) {
    Arguments.require(length > 0, "The length of a record must be positive, but is " + length);
    JobConf job = context.running().hadoop().newJob();
    FixedLengthInputFormat.setRecordLength(job, length);
    return Records.map(
        newApiFile(context, paths, WholeRecordsFormat.class, job),
        new ObjectFiles.CopyBytes<>(),
        ScalaCollections.tag(byte[].class));
  }

  /** Rounds the size of a split down to whole records. */
  private static final class WholeRecordsFormat extends FixedLengthInputFormat {
    private long length = 1;

    @Override
    public List<InputSplit> getSplits(JobContext job) throws IOException {
      length = getRecordLength(job.getConfiguration());
      return super.getSplits(job);
    }

    @Override
    protected long computeSplitSize(long blockSize, long least, long most) {
      return Math.max(1, super.computeSplitSize(blockSize, least, most) / length) * length;
    }
  }

  public static <K, V> HadoopRDD<K, V> sequence(
      SparkContext context, String paths, int minPartitions) {
    Class<SequenceFileInputFormat<K, V>> format = Unchecked.cast(SequenceFileInputFormat.class);
    return oldApiFile(context, paths, format, minPartitions);
  }

  public static <T> RDD<T> objects(
      SparkContext context, String paths, int minPartitions, ClassTag<T> tag) {
    return Records.flatMap(
        Inputs.<NullWritable, BytesWritable>sequence(context, paths, minPartitions),
        new ObjectFiles.Unpack<>(),
        tag);
  }

  public static <T> RDD<T> checkpoint(SparkContext context, String directory, ClassTag<T> tag) {
    Node<T> saved = new CheckpointNode<>(context.running().hadoop().snapshot(), directory);
    return new Step.ReliableCheckpointRDD<>(Recipe.source(context, tag, () -> saved));
  }

  public static <K, V> HadoopRDD<K, V> oldApiFile(
      SparkContext context,
      String paths,
      Class<? extends InputFormat<K, V>> format,
      int minPartitions) {
    HadoopAccess hadoop = context.running().hadoop();
    InputSetup setup = hadoop.ownSetup(() -> reading(hadoop.newJob(), paths));
    HadoopRDD<K, V> pairs =
        new HadoopRDD<>(context, () -> new OldApiInputNode<>(setup, format, minPartitions));
    pairs.setName(paths);
    return pairs;
  }

  public static <K, V> HadoopRDD<K, V> oldApi(
      SparkContext context,
      JobConf job,
      Class<? extends InputFormat<K, V>> format,
      int minPartitions) {
    InputSetup setup = context.running().hadoop().ownSetup(() -> new JobConf(job));
    return new HadoopRDD<>(context, () -> new OldApiInputNode<>(setup, format, minPartitions));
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
    InputSetup setup = frozen(context, configuration);
    return new NewHadoopRDD<>(context, () -> new NewApiInputNode<>(setup, format));
  }

  /** Unlike the old API's inputs, the new API's never see a later change. */
  private static InputSetup frozen(SparkContext context, Configuration configuration) {
    JobConf copy = new JobConf(configuration);
    return context.running().hadoop().ownSetup(() -> new JobConf(copy));
  }

  /** Both of Hadoop's APIs read the paths from the same key. */
  private static JobConf reading(JobConf job, String paths) {
    FileInputFormat.setInputPaths(job, paths);
    return job;
  }
}
