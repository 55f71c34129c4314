package dev.heddle.programs;

import static dev.heddle.programs.Folder.compressed;
import static dev.heddle.programs.Folder.lines;
import static dev.heddle.programs.Folder.orFailure;
import static dev.heddle.programs.Folder.partitions;
import static dev.heddle.programs.Report.all;
import static dev.heddle.programs.Report.range;
import static dev.heddle.programs.Report.show;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.BZip2Codec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputCommitter;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.JobContext;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/**
 * Prints what each reader makes of awkward files, under the settings that change that. Argument: an
 * empty directory, whose path decides the order of some files.
 */
public final class FileCases {
  private static final String RECURSIVE = "mapreduce.input.fileinputformat.input.dir.recursive";
  private static final String DELIMITER = "textinputformat.record.delimiter";
  private static final byte[] ZSTANDARD = {0x28, -0x4b, 0x2f, -3, 0x20, 2, 0x11, 0, 0, 'z', '\n'};
  static final List<String> SUFFIXES =
      List.of("gz", "gzip", "GZ", "GZIP", "bz2", "deflate", "snappy", "lz4", "zst", "zstd");

  private final Folder folder;
  private final JavaSparkContext context;

  private FileCases(Folder folder, JavaSparkContext context) {
    this.folder = folder;
    this.context = context;
  }

  public static void main(String[] args) throws IOException {
    Folder folder = new Folder(Path.of(args[0]));
    prepare(folder);
    try (JavaSparkContext context = start(Map.of())) {
      FileCases cases = new FileCases(folder, context);
      cases.listing();
      cases.decoding();
      cases.lateSettings();
      cases.saving();
      cases.damage("by default");
      SessionCases.run(folder, context.sc());
    }
    for (Map<String, String> settings :
        List.of(
            Map.of("spark.files.ignoreCorruptFiles", "true"),
            Map.of("spark.files.ignoreMissingFiles", "true"),
            Map.of(
                "spark.hadoopRDD.ignoreEmptySplits", "false",
                "spark.files.maxPartitionBytes", "30k",
                "spark.files.openCostInBytes", "1k",
                "spark.buffer.size", "8192",
                "spark.hive.some.key", "value",
                "spark.hadoop.mapreduce.input.fileinputformat.split.minsize.per.node", "900000",
                "spark.hadoop.mapreduce.input.fileinputformat.split.minsize.per.rack", "900000",
                "spark.hadoop.mapreduce.input.fileinputformat.split.maxsize", "1000"))) {
      try (JavaSparkContext context = start(settings)) {
        FileCases cases = new FileCases(folder, context);
        String name = settings.keySet().stream().sorted().findFirst().orElseThrow();
        cases.damage(name);
        cases.splitting(name);
      }
    }
  }

  private static JavaSparkContext start(Map<String, String> settings) {
    SparkConf conf = new SparkConf().setAppName("files");
    settings.forEach(conf::set);
    return new JavaSparkContext(conf);
  }

  private static void prepare(Folder folder) throws IOException {
    folder.fill("flat/a", "flat/bb._COPYING_", "flat/_ccc", "flat/.dddd", "flat/_e=eee");
    folder.write("flat/empty", new byte[0]);
    folder.fill("nested/a", "nested/in/bb", "comma/a,b.txt", "odd/a b%20+c");
    for (int file = 1; file <= 6; file++) {
      folder.write("sized/" + file, lines(500 * file));
    }
    byte[] text = lines(30);
    for (String suffix : SUFFIXES) {
      folder.write(
          "codecs/a." + suffix,
          switch (suffix) {
            case "bz2" -> compressed(BZip2Codec.class, text);
            case "deflate" -> compressed(DefaultCodec.class, text);
            case "snappy" -> compressed(SnappyCodec.class, text);
            case "lz4" -> compressed(Lz4Codec.class, text);
            case "zst", "zstd" -> ZSTANDARD;
            default -> compressed(GzipCodec.class, text);
          });
    }
    byte[] noise = new byte[50_000];
    new Random(1).nextBytes(noise);
    folder.write("bytes/noise", noise);
    folder.write("bytes/marked", "\uFEFFone;\r\n\uFEFFtwo\rthree".getBytes(UTF_8));
    folder.write("bytes/mark", "\uFEFF".getBytes(UTF_8));
    folder.write("cut/a.gz", Folder.cutGzip());
    folder.fill("cut/b", "false/a.gz", "delimited;a");
    folder.write("records", Arrays.copyOf(noise, 7 * 900));
  }

  private JavaRDD<String> newApi(String paths) {
    return context
        .newAPIHadoopFile(
            paths,
            TextInputFormat.class,
            LongWritable.class,
            Text.class,
            context.hadoopConfiguration())
        .map(Object::toString);
  }

  private static JavaRDD<String> named(JavaPairRDD<String, ?> files) {
    return files.map(file -> new File(file._1()).getName() + "=" + file._2().hashCode());
  }

  private List<JavaRDD<String>> readers(String paths) {
    return List.of(
        context.textFile(paths),
        newApi(paths),
        named(context.wholeTextFiles(paths)),
        named(context.binaryFiles(paths).mapValues(file -> Arrays.hashCode(file.toArray()))));
  }

  private static List<Object> read(List<JavaRDD<String>> readers) {
    return readers.stream().map(rows -> orFailure(() -> partitions(rows))).toList();
  }

  private void showRead(String name) {
    show(name, () -> read(readers(folder.at(name))));
  }

  private void listing() {
    List.of("flat", "flat/*", "flat/_ccc", "flat/empty", "nested", "nested/*", "comma", "odd")
        .forEach(this::showRead);
    List.of("comma/a,b.txt", "flat/{a,bb*}", "flat/z*", "sized").forEach(this::showRead);
    show("twice", () -> read(readers(folder.at("flat/a") + "," + folder.at("flat/a"))));
  }

  private void decoding() {
    SUFFIXES.forEach(suffix -> showRead("codecs/a." + suffix));
    List.of("bytes/noise", "bytes/marked", "bytes/mark").forEach(this::showRead);
  }

  private void lateSettings() {
    Configuration hadoop = context.hadoopConfiguration();
    List<JavaRDD<String>> nested = readers(folder.at("nested"));
    List<JavaRDD<String>> before = readers(folder.at("delimited;a"));
    List<JavaRDD<String>> listed = readers(folder.at("delimited;a"));
    listed.forEach(JavaRDD::getNumPartitions);
    hadoop.set(RECURSIVE, "true");
    hadoop.set(DELIMITER, ";");
    show("set late", () -> all(read(nested), read(before), read(listed)));
    show("set early", () -> read(readers(folder.at("nested"))));
    List<JavaRDD<String>> during = readers(folder.at("delimited;a"));
    hadoop.unset(RECURSIVE);
    hadoop.unset(DELIMITER);
    show("unset late", () -> read(during));
    JobConf job = new JobConf(hadoop);
    JavaPairRDD<LongWritable, Text> early =
        context.hadoopRDD(
            job, org.apache.hadoop.mapred.TextInputFormat.class, LongWritable.class, Text.class);
    FileInputFormat.setInputPaths(job, folder.at("flat/a"));
    show("paths set late", () -> partitions(early.map(Object::toString)));
  }

  private List<String> sizes(String name) {
    return Stream.of(new File(folder.at(name)).listFiles())
        .map(file -> file.getName() + "=" + file.length())
        .sorted()
        .toList();
  }

  private void saving() {
    JavaRDD<Integer> numbers = context.parallelize(range(5000), 1);
    numbers.map(n -> "row " + n).saveAsObjectFile(folder.at("objects"));
    show(
        "objects",
        () -> all(sizes("objects"), partitions(context.objectFile(folder.at("objects"), 3))));
    Configuration hadoop = context.hadoopConfiguration();
    Map<String, String> settings =
        Map.of(
            "mapreduce.output.fileoutputformat.compress", "true",
            "mapreduce.output.basename", "base",
            "mapreduce.output.textoutputformat.separator", "|",
            "mapreduce.fileoutputcommitter.algorithm.version", "2",
            "mapreduce.fileoutputcommitter.marksuccessfuljobs", "false");
    settings.forEach(hadoop::set);
    JavaPairRDD<Text, Text> pairs =
        numbers.mapToPair(n -> new Tuple2<>(new Text("k" + n), new Text("\uD800")));
    numbers.saveAsTextFile(folder.at("out/text"));
    numbers.saveAsTextFile(folder.at("out/snappy"), SnappyCodec.class);
    pairs.saveAsNewAPIHadoopFile(
        folder.at("out/new"), Text.class, Text.class, TextOutputFormat.class);
    pairs.saveAsHadoopFile(
        folder.at("out/sequence"), Text.class, Text.class, SequenceFileOutputFormat.class);
    settings.keySet().forEach(hadoop::unset);
    JobConf job = new JobConf(hadoop);
    job.setOutputCommitter(Announcing.class);
    pairs.saveAsHadoopFile(
        folder.at("out/own"), Text.class, Text.class, SequenceFileOutputFormat.class, job);
    for (String name : List.of("out/text", "out/snappy", "out/new")) {
      show(name, () -> all(sizes(name), partitions(context.textFile(folder.at(name)))));
    }
    show("sequence", () -> all(sizes("out/sequence"), partitions(sequence("out/sequence"))));
  }

  private JavaRDD<String> sequence(String name) {
    return context.sequenceFile(folder.at(name), Text.class, Text.class, 3).map(Object::toString);
  }

  private void damage(String name) throws IOException {
    show(name + ", cut", () -> read(readers(folder.at("cut")).subList(0, 2)));
    show(name + ", false", () -> read(readers(folder.at("false"))));
    show(name + ", absent", () -> read(readers(folder.at("absent"))));
    show(name + ", one absent", () -> read(readers(folder.at("absent") + "," + folder.at("odd"))));
    show(name + ", no sequence", () -> read(List.of(sequence("{cut/b,out/sequence}"))));
    folder.write("going/a", lines(3));
    folder.write("going/b", lines(4));
    List<JavaRDD<String>> going = readers(folder.at("going/a") + "," + folder.at("going/b"));
    going.forEach(JavaRDD::getNumPartitions);
    folder.delete("going/b");
    show(name + ", deleted", () -> read(going));
  }

  private void splitting(String name) {
    show(name + ", flat", () -> read(readers(folder.at("flat"))));
    show(name + ", sized", () -> read(readers(folder.at("sized"))));
    show(
        name + ", records",
        () -> partitions(context.binaryRecords(folder.at("records"), 7).map(Arrays::toString)));
    show(
        name + ", table",
        () ->
            partitions(
                context
                    .hadoopRDD(new JobConf(), Table.class, Text.class, Text.class)
                    .map(Object::toString)));
    Configuration hadoop = context.hadoopConfiguration();
    show(
        name + ", Hadoop's settings",
        () -> all(hadoop.get("io.file.buffer.size"), hadoop.get("hive.some.key")));
  }

  /** A program's own committer. */
  public static final class Announcing extends FileOutputCommitter {
    @Override
    public void commitJob(JobContext job) throws IOException {
      super.commitJob(job);
      show(
          "job's UUID",
          () -> UUID.fromString(job.getJobConf().get("spark.sql.sources.writeJobUUID")).version());
    }
  }

  /** Like a database's format: its splits have no length. Its reader cannot be closed. */
  public static final class Table implements InputFormat<Text, Text> {
    /** A split of length 0. */
    public static final class Rows extends org.apache.hadoop.mapred.FileSplit {
      public Rows() {
        super(new org.apache.hadoop.fs.Path("table"), 0, 0, new String[0]);
      }
    }

    @Override
    public InputSplit[] getSplits(JobConf job, int wanted) {
      return new InputSplit[] {new Rows(), new Rows()};
    }

    @Override
    public RecordReader<Text, Text> getRecordReader(
        InputSplit split, JobConf job, Reporter reporter) {
      return new RecordReader<>() {
        private int rows;

        @Override
        public boolean next(Text key, Text value) {
          key.set("row " + rows);
          return rows++ < 2;
        }

        @Override
        public Text createKey() {
          return new Text();
        }

        @Override
        public Text createValue() {
          return new Text();
        }

        @Override
        public long getPos() {
          return 0;
        }

        @Override
        public float getProgress() {
          return 0;
        }

        @Override
        public void close() throws IOException {
          throw new IOException("The connection has gone.");
        }
      };
    }
  }
}
