package dev.heddle.dataflow.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.bootstrap.settings.TransferSettings;
import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.memory.MemoryBudget;
import dev.heddle.dataflow.task.Codecs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpillingTest {
  private static final long BUDGET = 2 << 20;

  @TempDir Path scratch;

  private final Codec codec =
      Codecs.of(new Settings(Map.of()), getClass().getClassLoader()).records();

  private Storage storage(Map<String, String> settings, String... disks) {
    List<Path> roots = Stream.of(disks).map(scratch::resolve).toList();
    return new Storage(
        codec, new MemoryBudget(BUDGET, 1), new LocalDisks(roots, new Settings(settings)));
  }

  /** Gives each partition's rows as a reader must: by producer, and then as they were written. */
  private static List<List<String>> fill(SegmentStore store, int partitions, Random random) {
    List<List<String>> expected =
        Stream.<List<String>>generate(ArrayList::new).limit(partitions).toList();
    List<SegmentWriter> writers =
        IntStream.range(0, 4).mapToObj(producer -> store.newWriter(producer, producer)).toList();
    for (int row = 0; row < 30_000; row++) {
      int producer = random.nextInt(writers.size());
      int partition = random.nextInt(partitions);
      String text =
          producer
              + " "
              + row
              + " text".repeat(random.nextInt(10_000) == 0 ? 200_000 : random.nextInt(80));
      writers.get(producer).write(partition, text);
      expected.get(partition).add(text);
    }
    writers.forEach(SegmentWriter::flush);
    expected.forEach(rows -> rows.sort(Comparator.comparing(text -> text.charAt(0))));
    return expected;
  }

  private List<String> rows(SliceSource slices) {
    List<String> rows = new ArrayList<>();
    new SegmentReader<String>(slices, codec).forEachRemaining(rows::add);
    return rows;
  }

  private SliceSource served(SegmentStore store, int partition) {
    long[] cursor = {0};
    return () -> {
      if (cursor[0] == Chunk.END) {
        return null;
      }
      BlockRequest request = new BlockRequest(BlockRequest.Kind.SHUFFLE, 0, partition, cursor[0]);
      Chunk chunk = store.chunk(request.range(), request);
      cursor[0] = chunk.next();
      return chunk.segments(codec);
    };
  }

  private long bytesOn(String disk) throws IOException {
    try (Stream<Path> files = Files.walk(scratch.resolve(disk))) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "lz4, 1g, 1",
    "lz4, 0, 1",
    "snappy, 0, 7",
    "org.apache.spark.io.ZStdCompressionCodec, 0, 300",
    "lzf, 0, 40"
  })
  void rowsComeBackInOrderFromAllDisksHoweverTheyArePacked(
      String name, String plainBytes, int partitions) throws IOException {
    Storage storage =
        storage(
            Map.of(
                TransferSettings.CODEC.key(),
                name,
                TransferSettings.PLAIN_SPILL_BYTES.key(),
                plainBytes),
            "a",
            "b");
    SegmentStore store = storage.newStore(partitions);
    List<List<String>> expected = fill(store, partitions, new Random(partitions));

    for (int partition = 0; partition < partitions; partition++) {
      assertThat(rows(store.read(partition))).isEqualTo(expected.get(partition));
      assertThat(rows(served(store, partition))).isEqualTo(expected.get(partition));
    }
    assertThat(List.of(bytesOn("a"), bytesOn("b"))).allMatch(bytes -> bytes > 0);
    assertThat(bytesOn("a") + bytesOn("b") < store.bytesOnDisk() / 2)
        .isEqualTo(plainBytes.equals("0"));
    store.free();
    assertThat(bytesOn("a") + bytesOn("b") + storage.budget().used()).isZero();
  }

  @Test
  void aPartitionsSegmentsFromManyPagesLieTogether() throws IOException {
    Storage storage = storage(Map.of(), "a");
    SegmentStore store = storage.newStore(2);
    for (int producer = 0; producer < 5; producer++) {
      SegmentWriter writer = store.newWriter(producer, producer);
      writer.write(0, "even");
      writer.write(1, "odd");
      writer.flush();
    }
    storage.budget().acquireForCache(BUDGET, 0);

    byte[] bytes = Files.readAllBytes(onlyFile());
    List<Slice> whole = new ArrayList<>(List.of(new Slice(bytes, 0, bytes.length)));
    assertThat(String.join("", rows(() -> whole.isEmpty() ? null : whole.remove(0))))
        .isEqualTo("even".repeat(5) + "odd".repeat(5));
  }

  @ParameterizedTest
  @CsvSource({"1g", "0"})
  void smallSpillsShareAFileWhileItIsWhole(String plainBytes) throws IOException {
    Storage storage = storage(Map.of(TransferSettings.PLAIN_SPILL_BYTES.key(), plainBytes), "a");
    SegmentStore store = storage.newStore(10);
    for (int partition = 0; partition < 10; partition++) {
      SegmentWriter writer = store.newWriter(partition, partition);
      writer.write(partition, "row ".repeat(partition));
      writer.flush();
      storage.budget().acquireForCache(BUDGET, 0);
      assertThat(rows(store.read(partition))).containsExactly("row ".repeat(partition));
      if (partition == 4) {
        Files.delete(onlyFile());
      }
    }

    assertThat(onlyFile()).hasFileName("spill-1");
    assertThatThrownBy(() -> store.read(0).next()).isInstanceOf(IOException.class);
    assertThat(rows(store.read(5))).containsExactly("row ".repeat(5));
  }

  private Path onlyFile() throws IOException {
    try (Stream<Path> tree = Files.walk(scratch)) {
      List<Path> files = tree.filter(Files::isRegularFile).toList();
      assertThat(files).hasSize(1);
      return files.get(0);
    }
  }

  @Test
  void aBadDiskIsPassedOverUntilAllAreBad() throws IOException {
    Files.createFile(scratch.resolve("bad"));
    Storage storage = storage(Map.of(), "bad", "good");
    SegmentStore store = storage.newStore(1);
    assertThat(fill(store, 1, new Random(1)).get(0)).isEqualTo(rows(store.read(0)));
    assertThat(storage.disks().hasFailed()).isFalse();

    Storage hopeless = storage(Map.of(), "bad");
    assertThatThrownBy(() -> fill(hopeless.newStore(1), 1, new Random(1)))
        .hasMessageContaining("Cannot spill");
    assertThat(hopeless.disks().hasFailed()).isTrue();
  }

  @Test
  void aDirectoryThatHasVanishedIsMadeAgainAndIsNotMissedAtTheEnd() throws IOException {
    LocalDisks disks = storage(Map.of(), "a").disks();
    for (int round = 0; round < 2; round++) {
      Path file = disks.newFile();
      Files.delete(file);
      Files.delete(file.getParent());
    }
    disks.close();
    assertThat(disks.hasFailed()).isFalse();
  }

  @Test
  void aWriteThatFailsHalfwayLeavesNothingAndGoesToAnotherDisk() throws IOException {
    LocalDisks disks = storage(Map.of(), "a", "b").disks();
    List<Path> tried = new ArrayList<>();
    Path kept =
        disks.write(
            (file, packer) -> {
              tried.add(Files.writeString(file, "half"));
              if (tried.size() == 1) {
                throw new IOException("No space left on device");
              }
              return file;
            });
    assertThat(tried.get(0)).doesNotExist();
    assertThat(List.of(disks.newFile(), disks.newFile()))
        .allMatch(file -> file.getParent().equals(kept.getParent()));
  }
}
