package dev.heddle.dataflow.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.task.InlineCluster;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.SequenceFileInputFormat;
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
      Broadcast<HadoopSettings> settings =
          cluster.broadcasts.publish(new HadoopSettings(configuration));
      for (int splits : new int[] {1, 3, 17}) {
        List<Object> results = new ArrayList<>();
        for (Class<?> format : List.of(SequenceFileInputFormat.class, Unbuffered.class)) {
          Class<InputFormat<IntWritable, Text>> typed = Unchecked.cast(format);
          results.add(
              cluster.partitions(
                  MapNode.of(new OldApiInputNode<>(settings, typed, splits), Tuple2::toString)));
        }
        assertThat(results.get(0)).isEqualTo(results.get(1));
      }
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
