package dev.heddle.dataflow.hadoop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.operator.CollectionNode;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.task.InlineCluster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.spark.broadcast.Broadcast;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextFilesTest {
  @TempDir Path scratch;
  private InlineCluster cluster;
  private final JobConf configuration = new JobConf();

  @BeforeEach
  void start() {
    cluster = new InlineCluster(64 << 20, scratch);
    configuration.setInt("mapreduce.fileoutputcommitter.algorithm.version", 1);
  }

  private Node<String> lines(Path path, int splits) {
    return new TextFileNode(setup(), path.toString(), splits);
  }

  private InputSetup setup() {
    return InputSetup.fixed(
        new Settings(Map.of()), cluster.broadcasts.publish(new HadoopSettings(configuration)));
  }

  private <T> void save(Node<T> node, Path directory) {
    save(node, "file:" + directory);
  }

  private <T> void save(Node<T> node, String directory) {
    FileOutputFormat.setOutputPath(configuration, new org.apache.hadoop.fs.Path(directory));
    OutputJob.saveText(
        new JobConf(configuration),
        true,
        new OutputJob.Runner<T>() {
          @Override
          public Broadcast<HadoopSettings> broadcast(HadoopSettings settings) {
            return cluster.broadcasts.publish(settings);
          }

          @Override
          public void run(PartitionAction<T, ?> action) {
            cluster.run(node, action);
          }
        });
  }

  @Test
  void eachSplitHasTheLinesThatHadoopGivesIt() throws IOException {
    Random random = new Random(5);
    List<String> pieces =
        List.of("\n", "\r", "\r\n", "\t", "word", "\u00e9\u4e2d", "\ufeff", "x".repeat(300));
    Path file = scratch.resolve("text");
    FileInputFormat.setInputPaths(configuration, file.toString());
    for (int round = 0; round < 120; round++) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      for (int count = random.nextInt(round % 20 == 0 ? 8000 : 12); count > 0; count--) {
        bytes.write(
            random.nextInt(30) == 0
                ? new byte[] {(byte) (128 + random.nextInt(128))}
                : pieces.get(random.nextInt(pieces.size())).getBytes(StandardCharsets.UTF_8));
      }
      Files.write(file, bytes.toByteArray());
      int splits = 1 + random.nextInt(9);
      Node<String> byHadoop =
          MapNode.of(
              new OldApiInputNode<>(
                  setup(), new Tolerance(false, false, false), TextInputFormat.class, splits),
              line -> line._2().toString());
      assertThat(cluster.partitions(lines(file, splits))).isEqualTo(cluster.partitions(byHadoop));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void savedLinesReadBack(boolean compressed) {
    if (compressed) {
      FileOutputFormat.setOutputCompressorClass(configuration, GzipCodec.class);
    }
    List<String> rows =
        IntStream.range(0, 40_000).mapToObj(n -> n % 7 == 0 ? "" : "r\u00f8w " + n).toList();
    Path directory = scratch.resolve("out put");
    save(new CollectionNode<>(rows, 1), directory);
    assertThat(directory.resolve("_SUCCESS")).exists();
    assertThat(directory.resolve(compressed ? "part-00000.gz" : "part-00000")).exists();
    assertThat(cluster.collect(lines(directory, 3))).isEqualTo(rows);
    assertThatThrownBy(() -> save(new CollectionNode<>(rows, 1), directory))
        .isInstanceOf(FileAlreadyExistsException.class);
  }

  @Test
  void aFailedOrDeniedSaveLeavesNothing() {
    Path directory = scratch.resolve("out");
    assertThatThrownBy(() -> save(new CollectionNode<>(Arrays.asList("good", null), 2), directory))
        .hasMessageContaining("null rows");
    assertThat(directory).isEmptyDirectory();
    cluster.grantsCommits = false;
    assertThatThrownBy(
            () -> save(new CollectionNode<>(List.of("good"), 1), scratch.resolve("denied")))
        .hasMessageContaining("Denied");
    assertThat(scratch.resolve("denied")).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource({"file:%s, true", "store:%s, false", "viewfs:/disk, true", "viewfs:/store, false"})
  void aCommitIsReplaceableOnlyWhereRenamesAreAtomic(String place, boolean replaceable)
      throws IOException {
    configuration.setClass("fs.store.impl", Store.class, FileSystem.class);
    configuration.setBoolean("fs.viewfs.impl.disable.cache", true);
    configuration.set("fs.viewfs.mounttable.default.link./disk", "file:" + scratch);
    configuration.set("fs.viewfs.mounttable.default.link./store", "store:" + scratch);
    String directory = place.formatted(scratch);
    Node<String> rows = new CollectionNode<>(List.of("row"), 1);

    save(rows, directory + "/saved");
    assertThat(cluster.lastCommitWasReplaceable).isEqualTo(replaceable);

    cluster.lastCommitWasReplaceable = !replaceable;
    Broadcast<HadoopSettings> settings =
        cluster.broadcasts.publish(new HadoopSettings(configuration));
    cluster.run(rows, new CheckpointNode<String>(settings, directory + "/kept").prepare());
    assertThat(cluster.lastCommitWasReplaceable).isEqualTo(replaceable);
  }

  /** Local files under a scheme that Heddle does not know. */
  static final class Store extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("store:///");
    }
  }
}
