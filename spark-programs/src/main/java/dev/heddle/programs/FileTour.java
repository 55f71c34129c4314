package dev.heddle.programs;

import static dev.heddle.programs.Report.all;
import static dev.heddle.programs.Report.drain;
import static dev.heddle.programs.Report.range;
import static dev.heddle.programs.Report.refused;
import static dev.heddle.programs.Report.show;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.hadoop.mapred.TextOutputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.spark.api.java.JavaHadoopRDD;
import org.apache.spark.api.java.JavaNewHadoopRDD;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.rdd.HadoopRDD;
import org.apache.spark.rdd.NewHadoopRDD;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/** Reading, saving and checkpoints. */
final class FileTour {
  private final JavaSparkContext context;
  private final Path scratch;
  private final JavaRDD<Integer> numbers;
  private final JavaPairRDD<Text, IntWritable> writables;

  private FileTour(JavaSparkContext context, Path scratch) {
    this.context = context;
    this.scratch = scratch;
    this.numbers = context.parallelize(range(30), 3);
    this.writables =
        numbers.mapToPair(n -> new Tuple2<>(new Text("k" + n % 4), new IntWritable(n)));
  }

  static void run(JavaSparkContext context, Path scratch) throws IOException {
    FileTour tour = new FileTour(context, scratch);
    tour.text();
    tour.wholeFiles();
    tour.oldApi();
    tour.newApi();
    tour.checkpoints();
  }

  private String at(String name) {
    return scratch.resolve(name).toString();
  }

  private String listing(String name) {
    return Report.sorted(List.of(new File(at(name)).list()));
  }

  private static JavaRDD<String> plain(JavaPairRDD<?, ?> reused) {
    return reused.map(pair -> pair.toString());
  }

  private void text() throws IOException {
    numbers.filter(n -> n < 20).saveAsTextFile(at("text"));
    numbers.saveAsTextFile(at("gzip"), GzipCodec.class);
    show(
        "text",
        () ->
            all(
                listing("text"),
                listing("gzip"),
                context.textFile(at("text")),
                context.textFile(at("text"), 7),
                context.textFile(at("gzip/part-*1.gz") + "," + at("text/part-00000"), 1)));
    refused("existing output", "already exists", () -> numbers.saveAsTextFile(at("text")));
    refused("missing input", "does not exist", () -> context.textFile(at("absent")).count());
    refused("null line", "null rows", () -> numbers.map(n -> null).saveAsTextFile(at("null")));
    Files.writeString(scratch.resolve("saved.txt"), "\uFEFFé one\r\n\r\ntwo;\rthree");
    show("line ends", () -> context.textFile(at("saved.txt"), 5).collect());
    context.hadoopConfiguration().set("textinputformat.record.delimiter", ";");
    show("delimiter", () -> context.textFile(at("saved.txt"), 1).map(String::length));
    context.hadoopConfiguration().unset("textinputformat.record.delimiter");
    numbers.keyBy(n -> "k" + n).saveAsObjectFile(at("objects"));
    show(
        "objects",
        () ->
            all(
                listing("objects"),
                Report.sorted(context.objectFile(at("objects")).collect()),
                context.objectFile(at("objects"), 9).count()));
  }

  private void wholeFiles() throws IOException {
    Function<String, String> name = path -> path.replaceAll("/.*/", "/");
    Function<JavaPairRDD<String, ?>, Object> named =
        files ->
            all(
                files.getNumPartitions(),
                Report.sorted(files.map(file -> all(name.call(file._1()), file._2())).collect()));
    show(
        "whole files",
        () ->
            all(
                named.call(context.wholeTextFiles(at("text"), 1)),
                named.call(context.wholeTextFiles(at("gzip/*0.gz"))),
                named.call(context.wholeTextFiles(at("text/*2")))));
    show(
        "binary files",
        () ->
            all(
                named.call(context.binaryFiles(at("text")).mapValues(file -> file.toArray())),
                name.call(context.binaryFiles(at("saved.txt"), 4).first()._2().getPath()),
                context.binaryFiles(at("saved.txt")).first()._2().open().readByte()));
    Files.write(scratch.resolve("records"), new byte[] {1, 2, 3, 4, 5, 6});
    show("binary records", () -> context.binaryRecords(at("records"), 2));
    refused("partial record", "", () -> context.binaryRecords(at("records"), 4).count());
  }

  private void oldApi() {
    writables.saveAsHadoopFile(
        at("sequence"), Text.class, IntWritable.class, SequenceFileOutputFormat.class);
    writables.saveAsHadoopFile(
        at("packed"),
        Text.class,
        IntWritable.class,
        SequenceFileOutputFormat.class,
        DefaultCodec.class);
    show(
        "sequence files",
        () ->
            all(
                plain(context.sequenceFile(at("sequence"), Text.class, IntWritable.class)),
                plain(context.sequenceFile(at("packed"), Text.class, IntWritable.class, 1))));
    JobConf job = new JobConf(context.hadoopConfiguration());
    job.set("mapreduce.output.textoutputformat.separator", "=");
    writables.saveAsHadoopFile(
        at("old"), Text.class, IntWritable.class, TextOutputFormat.class, new JobConf(job));
    job.setOutputFormat(TextOutputFormat.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    FileOutputFormat.setOutputPath(job, new org.apache.hadoop.fs.Path(at("old-dataset")));
    writables.saveAsHadoopDataset(job);
    FileInputFormat.setInputPaths(job, at("old-dataset"));
    show(
        "old formats",
        () ->
            all(
                plain(
                    context.hadoopFile(
                        at("old"), TextInputFormat.class, LongWritable.class, Text.class, 5)),
                plain(
                    context.hadoopRDD(job, TextInputFormat.class, LongWritable.class, Text.class)),
                plain(
                    context.hadoopRDD(
                        job, TextInputFormat.class, LongWritable.class, Text.class, 6))));
    JavaHadoopRDD<LongWritable, Text> read =
        (JavaHadoopRDD<LongWritable, Text>)
            context.hadoopFile(at("old"), TextInputFormat.class, LongWritable.class, Text.class);
    JavaHadoopRDD<LongWritable, Text> rewrapped =
        new JavaHadoopRDD<>(
            (HadoopRDD<LongWritable, Text>) read.rdd(), read.kClassTag(), read.vClassTag());
    show(
        "old splits",
        () ->
            all(
                read.vClassTag().toString(),
                rewrapped.mapPartitionsWithInputSplit(
                    (split, rows) ->
                        List.of(((FileSplit) split).getPath().getName() + drain(rows).size())
                            .iterator(),
                    false)));
  }

  private void newApi() throws IOException {
    Job job = Job.getInstance(context.hadoopConfiguration());
    job.setOutputFormatClass(org.apache.hadoop.mapreduce.lib.output.TextOutputFormat.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    Configuration configuration = job.getConfiguration();
    configuration.set("mapreduce.output.fileoutputformat.outputdir", at("new-dataset"));
    configuration.set("mapreduce.input.fileinputformat.inputdir", at("new-dataset"));
    writables.saveAsNewAPIHadoopDataset(configuration);
    writables.saveAsNewAPIHadoopFile(
        at("new"),
        Text.class,
        IntWritable.class,
        org.apache.hadoop.mapreduce.lib.output.TextOutputFormat.class);
    configuration.setBoolean("mapreduce.output.fileoutputformat.compress", true);
    writables.saveAsNewAPIHadoopFile(
        at("new-packed"),
        Text.class,
        IntWritable.class,
        org.apache.hadoop.mapreduce.lib.output.TextOutputFormat.class,
        configuration);
    show("new names", () -> all(listing("new"), listing("new-packed")));
    show(
        "new formats",
        () ->
            Report.sorted(
                plain(
                        context.newAPIHadoopRDD(
                            configuration, KeyValueTextInputFormat.class, Text.class, Text.class))
                    .collect()));
    JavaNewHadoopRDD<Text, Text> read =
        (JavaNewHadoopRDD<Text, Text>)
            context.newAPIHadoopFile(
                at("new-packed"),
                KeyValueTextInputFormat.class,
                Text.class,
                Text.class,
                configuration);
    JavaNewHadoopRDD<Text, Text> rewrapped =
        new JavaNewHadoopRDD<>(
            (NewHadoopRDD<Text, Text>) read.rdd(), read.kClassTag(), read.vClassTag());
    show(
        "new splits",
        () ->
            Report.sorted(
                rewrapped
                    .mapPartitionsWithInputSplit(
                        (split, rows) ->
                            List.of(split.getLength() + " " + drain(rows).size()).iterator(),
                        true)
                    .collect()));
  }

  private void checkpoints() {
    LongAccumulator computed = context.sc().longAccumulator();
    JavaPairRDD<Integer, Integer> sums =
        numbers
            .keyBy(n -> n % 4)
            .reduceByKey(Integer::sum)
            .mapValues(
                sum -> {
                  computed.add(1);
                  return sum;
                });
    refused("no checkpoint directory", "directory has not been set", () -> sums.checkpoint());
    context.setCheckpointDir(at("checkpoints"));
    sums.checkpoint();
    show(
        "checkpoint",
        () ->
            all(
                context.getCheckpointDir().get().contains(at("checkpoints")),
                sums.isCheckpointed(),
                sums.getCheckpointFile(),
                sums.values().count(),
                sums.isCheckpointed(),
                computed.value(),
                Report.render(sums),
                computed.value()));
    show(
        "checkpoint read",
        () ->
            context
                .checkpointFile(sums.getCheckpointFile().get())
                .glom()
                .map(Report::sorted)
                .collect());
  }
}
