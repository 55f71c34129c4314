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
import dev.heddle.dataflow.hadoop.ObjectFiles;
import dev.heddle.dataflow.hadoop.TextFileNode;
import dev.heddle.dataflow.hadoop.Tolerance;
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
import org.apache.spark.rdd.RDD;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** The datasets that are read from files. Paths are globs, separated by commas. */
public final class Inputs {
  private Inputs() {}

  public static RDD<String> text(SparkContext context, String paths, int minPartitions) {
    InputSetup setup = context.running().hadoop().sharedSetup();
    InputSetup withPaths = setup.listingWith(() -> reading(setup.forListing().get(), paths));
    return Recipe.fused(
            oldApi(context, paths, withPaths, TextInputFormat.class, minPartitions),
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
    InputSetup setup = context.running().hadoop().ownSetup(() -> new JobConf(job));
    return Recipe.source(
        context, Recipe.pairTag(), () -> new WholeFilesNode<>(setup, packing, reader));
  }

  public static RDD<byte[]> binaryRecords(
      SparkContext context, String paths, int length, Configuration configuration) {
    Arguments.require(length > 0, "The length of a record must be positive, but is " + length);
    JobConf job = new JobConf(configuration);
    FixedLengthInputFormat.setRecordLength(job, length);
    return Records.map(
        context.newAPIHadoopFile(
            paths, WholeRecordsFormat.class, LongWritable.class, BytesWritable.class, job),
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

  public static <K, V> RDD<Tuple2<K, V>> sequence(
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

  public static <K, V> RDD<Tuple2<K, V>> oldApiFile(
      SparkContext context,
      String paths,
      Class<? extends InputFormat<K, V>> format,
      int minPartitions) {
    HadoopAccess hadoop = context.running().hadoop();
    InputSetup setup = hadoop.ownSetup(() -> reading(hadoop.newJob(), paths));
    return oldApi(context, paths, setup, format, minPartitions);
  }

  private static <K, V> RDD<Tuple2<K, V>> oldApi(
      SparkContext context,
      String paths,
      InputSetup setup,
      Class<? extends InputFormat<K, V>> format,
      int minPartitions) {
    Tolerance tolerance = Tolerance.ofContext(setup.settings());
    return new HadoopRDD<K, V>(context, setup, tolerance, format, minPartitions).setName(paths);
  }

  /** Both of Hadoop's APIs read the paths from the same key. */
  public static JobConf reading(JobConf job, String paths) {
    FileInputFormat.setInputPaths(job, paths);
    return job;
  }
}
