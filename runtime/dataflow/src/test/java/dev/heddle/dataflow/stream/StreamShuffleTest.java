package dev.heddle.dataflow.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.dataflow.codec.Pages;
import dev.heddle.dataflow.context.TaskMetrics;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.dataflow.operator.CollectionNode;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.shuffle.ReducerSizes;
import dev.heddle.dataflow.shuffle.ShuffledNode;
import dev.heddle.dataflow.storage.Chunk;
import dev.heddle.dataflow.storage.SegmentRange;
import dev.heddle.dataflow.task.InlineCluster;
import dev.heddle.dataflow.task.StagePlan;
import dev.heddle.dataflow.task.TaskOutcome;
import dev.heddle.types.language.Unchecked;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jpountz.lz4.LZ4BlockOutputStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Product2;
import scala.Tuple2;

class StreamShuffleTest {
  private static final int BLOCK_BYTES = 32 << 10;

  @TempDir Path scratch;
  private InlineCluster cluster;

  @BeforeEach
  void start() {
    cluster = new InlineCluster(2 << 20, scratch);
  }

  @AfterEach
  void stop() throws IOException {
    cluster.close();
  }

  /** Each pair's length, key and text. */
  private record Texts() implements StreamFormat<Integer, String> {
    static byte[] bytesOf(int key, String text) {
      return ByteBuffer.allocate(8 + text.length())
          .putInt(4 + text.length())
          .putInt(key)
          .put(text.getBytes(StandardCharsets.US_ASCII))
          .array();
    }

    @Override
    public long write(
        Iterator<? extends Product2<Integer, String>> pairs,
        Partitioner partitioner,
        BlockWriter out) {

      long count = 0;
      for (; pairs.hasNext(); count++) {
        Product2<Integer, String> pair = pairs.next();
        byte[] bytes = bytesOf(pair._1(), pair._2());
        out.writeSized(partitioner.getPartition(pair._1()), bytes, 4, bytes.length - 4);
      }
      return count;
    }

    @Override
    public Iterator<Tuple2<Integer, String>> read(BlockReader in, TaskMetrics counts) {
      return new Iterator<>() {
        @Override
        public boolean hasNext() {
          return in.hasMore();
        }

        @Override
        public Tuple2<Integer, String> next() {
          int length = in.takeLength();
          int start = in.take(length);
          return new Tuple2<>(
              ByteBuffer.wrap(in.array()).getInt(start),
              new String(in.array(), start + 4, length - 4, StandardCharsets.US_ASCII));
        }
      };
    }
  }

  /** Compresses to about a half. A few are longer than several blocks. */
  private static String textOf(int key) {
    Random random = new Random(key);
    StringBuilder text = new StringBuilder();
    for (int words = key % 9973 == 1 ? 20_000 : random.nextInt(16); words > 0; words--) {
      text.append(random.nextInt(1 << 20)).append("-row-");
    }
    return text.toString();
  }

  private static ShuffledNode<Tuple2<Integer, String>> shuffled(
      List<Integer> keys, int maps, int reducers) {
    return StreamShuffle.send(
        MapNode.toPairs(new CollectionNode<>(keys, maps), key -> new Tuple2<>(key, textOf(key))),
        new HashPartitioner(reducers),
        null,
        new Texts(),
        new Lz4Blocks(BLOCK_BYTES));
  }

  private static List<Integer> upTo(int end) {
    return IntStream.range(0, end).boxed().toList();
  }

  /** Reads in one task, and gives the keys whose texts are intact. */
  private List<Integer> read(ShuffledNode<Tuple2<Integer, String>> node, SegmentRange range) {
    int[] ends = {
      range.firstPartition(), range.endPartition(), range.firstProducer(), range.endProducer()
    };
    StagePlan plan =
        StagePlan.forResult(
            node,
            (unused, task) -> {
              List<Integer> keys = new ArrayList<>();
              node.read(new SegmentRange(ends[0], ends[1], ends[2], ends[3]), task, task.metrics())
                  .forEachRemaining(
                      pair -> keys.add(pair._2().equals(textOf(pair._1())) ? pair._1() : -1));
              return keys;
            },
            cluster.codecs);
    return Unchecked.cast(
        Pages.decode(
            ((TaskOutcome.Succeeded) cluster.attempt(plan, 0)).result(), cluster.codecs.records()));
  }

  @ParameterizedTest
  @CsvSource({
    "7, 0, 7, 0, 4",
    "7, 2, 3, 1, 3",
    "7, 1, 6, 3, 4",
    "7, 3, 3, 0, 4",
    "3000, 5, 2999, 0, 9"
  })
  void aRangeComesByMapAndThenByReducerHoweverOftenItWasWritten(
      int reducers, int firstReducer, int endReducer, int firstMap, int endMap) {
    int perMap = 25_000;
    ShuffledNode<Tuple2<Integer, String>> node = shuffled(upTo(4 * perMap), 4, reducers);
    cluster.runMapStage(node.shuffles().get(0));
    cluster.rotation = 1;
    cluster.runMapStage(node.shuffles().get(0));

    List<Integer> expected = new ArrayList<>(upTo(4 * perMap));
    expected.removeIf(key -> key % reducers < firstReducer || key % reducers >= endReducer);
    expected.removeIf(key -> key / perMap < firstMap || key / perMap >= endMap);
    expected.sort(
        Comparator.<Integer>comparingInt(key -> key / perMap)
            .thenComparingInt(key -> key % reducers));
    assertThat(read(node, new SegmentRange(firstReducer, endReducer, firstMap, endMap)))
        .isEqualTo(expected);
  }

  @Test
  void aPeerIsAskedOnceForARangeAndOnlyIfItHoldsOneOfTheMaps() {
    ShuffledNode<Tuple2<Integer, String>> node = shuffled(upTo(2000).subList(2, 402), 2, 200);
    List<Chunk> replies = new ArrayList<>();
    cluster.network =
        chunk -> {
          replies.add(chunk);
          return chunk;
        };
    // The task also opens its own partition, which is one request.
    assertThat(read(node, new SegmentRange(0, 200, 0, 1))).hasSize(200);
    assertThat(replies).hasSize(1);
    assertThat(read(node, new SegmentRange(0, 200, 0, 2))).hasSize(400);
    assertThat(replies).hasSize(3);
  }

  @Test
  void aMeasuredShuffleReportsTheSizesOfLz4Streams() throws IOException {
    List<Integer> keys = upTo(6000).stream().filter(key -> key % 5 < 2 || key == 4).toList();
    long[] expected = new long[5];
    for (int reducer : List.of(0, 1, 4)) {
      ByteArrayOutputStream file = new ByteArrayOutputStream();
      try (OutputStream stream = new LZ4BlockOutputStream(file, BLOCK_BYTES)) {
        for (int key : keys) {
          stream.write(key % 5 == reducer ? Texts.bytesOf(key, textOf(key)) : new byte[0]);
        }
      }
      expected[reducer] = file.size();
    }

    Shuffle shuffle = shuffled(keys, 1, 5).shuffles().get(0);
    shuffle.measure(sizes -> sizes);
    TaskOutcome outcome = cluster.attempt(StagePlan.forShuffle(shuffle, cluster.codecs), 0);
    long[] reported = new long[5];
    long records = ReducerSizes.addTo(reported, ((TaskOutcome.Succeeded) outcome).result().get(0));
    assertThat(reported).isEqualTo(expected);
    assertThat(records).isEqualTo(keys.size());
  }

  @Test
  void recordsInAnotherOrderHaveTheSameContentAndOtherRecordsDoNot() {
    for (List<Integer> keys : List.of(List.of(2, 4, 6), List.of(6, 2, 4), List.of(2, 4, 8))) {
      cluster.runMapStage(shuffled(keys, 1, 2).shuffles().get(0));
    }
    List<Long> contents = cluster.checksums.stream().map(checksum -> checksum << 20).toList();
    assertThat(contents.get(0)).isEqualTo(contents.get(1)).isNotEqualTo(contents.get(2));
  }

  @Test
  void aMapWhoseBuffersOutgrowItsMemoryStoresThemEarly() {
    List<Integer> keys = upTo(150_000);
    ShuffledNode<Tuple2<Integer, String>> node = shuffled(keys, 1, 1000);
    assertThat(read(node, new SegmentRange(0, 1000, 0, 1)))
        .isEqualTo(keys.stream().sorted(Comparator.comparing(key -> key % 1000)).toList());
    assertThat(cluster.workspaces.get(0).memoryUsed()).isLessThan(3 << 20);
  }
}
