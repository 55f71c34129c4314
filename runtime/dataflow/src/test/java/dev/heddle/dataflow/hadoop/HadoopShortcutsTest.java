package dev.heddle.dataflow.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.operator.CollectionNode;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.task.InlineCluster;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.apache.spark.broadcast.Broadcast;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import scala.Tuple2;

/** Where Heddle goes round a slow part of Hadoop, the outcome is Hadoop's. */
class HadoopShortcutsTest {
  @TempDir java.nio.file.Path scratch;

  /** Is not recognized, and so uses Hadoop's own reader. */
  static final class Unbuffered extends SequenceFileInputFormat<IntWritable, Text> {}

  @ParameterizedTest
  @EnumSource(SequenceFile.CompressionType.class)
  void sequenceFilesSplitAlike(SequenceFile.CompressionType compression) throws IOException {
    JobConf configuration = new JobConf();
    configuration.setInt("io.seqfile.compress.blocksize", 20_000);
    Path file = new Path(scratch.resolve("pairs").toUri());
    try (SequenceFile.Writer out =
        SequenceFile.createWriter(
            configuration,
            SequenceFile.Writer.file(file),
            SequenceFile.Writer.keyClass(IntWritable.class),
            SequenceFile.Writer.valueClass(Text.class),
            SequenceFile.Writer.compression(compression))) {
      for (int number = 0; number < 20_000; number++) {
        out.append(new IntWritable(number), new Text("value " + number));
      }
    }
    FileInputFormat.setInputPaths(configuration, file);
    try (InlineCluster cluster = new InlineCluster(64 << 20, scratch)) {
      InputSetup setup =
          InputSetup.fixed(
              new Settings(Map.of()),
              cluster.broadcasts.publish(new HadoopSettings(configuration)));
      for (int splits : new int[] {1, 3, 17}) {
        List<Object> results = new ArrayList<>();
        for (Class<?> format : List.of(SequenceFileInputFormat.class, Unbuffered.class)) {
          Class<InputFormat<IntWritable, Text>> typed = Unchecked.cast(format);
          results.add(
              cluster.partitions(
                  MapNode.of(
                      new OldApiInputNode<>(
                          setup, Tolerance.ofContext(setup.settings()), typed, splits),
                      Tuple2::toString)));
        }
        assertThat(results.get(0)).isEqualTo(results.get(1));
      }
    }
  }

  /** These too are not recognized, and so are given each pair by itself. */
  static final class OldText extends org.apache.hadoop.mapred.TextOutputFormat<Object, Object> {}

  static final class NewText extends TextOutputFormat<Object, Object> {}

  @ParameterizedTest
  @EnumSource(OutputApi.class)
  void pairsAreWrittenAsTheSameText(OutputApi api) throws IOException {
    Node<Tuple2<Object, Object>> pairs =
        MapNode.toPairs(
            new CollectionNode<>(IntStream.range(0, 30_000).boxed().toList(), 1),
            number -> new Tuple2<>(cell(number), cell(number / 6)));
    List<byte[]> outputs = new ArrayList<>();
    for (boolean recognized : new boolean[] {true, false}) {
      java.nio.file.Path directory = scratch.resolve("recognized-" + recognized);
      JobConf configuration = new JobConf();
      configuration.set(
          "mapreduce.output.fileoutputformat.outputdir", directory.toUri().toString());
      configuration.set("mapreduce.output.textoutputformat.separator", " → ");
      if (!recognized) {
        configuration.setOutputFormat(OldText.class);
        configuration.set("mapreduce.job.outputformat.class", NewText.class.getName());
      }
      assertThat(api.writesText(configuration)).isEqualTo(recognized);
      save(api, configuration, pairs);
      outputs.add(
          Files.readAllBytes(
              directory.resolve(api == OutputApi.OLD ? "part-00000" : "part-r-00000")));
    }
    assertThat(outputs.get(0)).hasSizeGreaterThan(100_000).isEqualTo(outputs.get(1));
  }

  private static Object cell(int number) {
    Object[] cells = {
      null, NullWritable.get(), "", "é\ud800", new Text(new byte[] {-1, '\n'}), number
    };
    return cells[number % cells.length];
  }

  private void save(OutputApi api, JobConf configuration, Node<Tuple2<Object, Object>> pairs)
      throws IOException {
    try (InlineCluster cluster = new InlineCluster(64 << 20, scratch)) {
      OutputJob.savePairs(
          api,
          configuration,
          true,
          new OutputJob.Runner<Tuple2<Object, Object>>() {
            @Override
            public Broadcast<HadoopSettings> broadcast(HadoopSettings settings) {
              return cluster.broadcasts.publish(settings);
            }

            @Override
            public void run(PartitionAction<Tuple2<Object, Object>, ?> action) {
              cluster.run(pairs, action);
            }
          });
    }
  }

  @Test
  void localFilesHaveTheSameStatusAndPermissions() throws IOException {
    JobConf configuration = new JobConf();
    Path file = new Path(scratch.resolve("file").toUri());
    try (FileSystem direct = new DirectLocalFileSystem()) {
      direct.initialize(java.net.URI.create("file:///"), configuration);
      direct.create(file).close();
      direct.setPermission(file, new FsPermission("640"));
      assertThat(Files.getPosixFilePermissions(scratch.resolve("file")))
          .isEqualTo(PosixFilePermissions.fromString("rw-r-----"));
      FileStatus expected = FileSystem.getLocal(configuration).getFileStatus(file);
      FileStatus status = direct.getFileStatus(file);
      assertThat(
              List.of(
                  status.getPath(), status.getPermission(), status.getOwner(), status.getGroup()))
          .isEqualTo(
              List.of(
                  expected.getPath(),
                  expected.getPermission(),
                  expected.getOwner(),
                  expected.getGroup()));
    }
  }
}
