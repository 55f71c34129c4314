package dev.heddle.dataflow.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.memory.MemoryBudget;
import dev.heddle.dataflow.storage.Peers.Meeting;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CachedCopyTest {
  @TempDir Path directory;

  private record Point(int x) implements Serializable {}

  /** An executor that holds one cached partition. */
  private record Holder(SegmentStore store) implements Peers {
    @Override
    public CompletableFuture<Chunk> fetch(String peer, BlockRequest request) {
      try {
        return CompletableFuture.completedFuture(store.chunk(SegmentRange.of(0), request));
      } catch (IOException e) {
        return CompletableFuture.failedFuture(e);
      }
    }

    @Override
    public List<byte[]> fetchBroadcast(long id, long bytes) {
      throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<Boolean> mayCommit(long taskId, boolean replaceable) {
      throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<List<String>> judgeKeys(long taskId, byte[] question) {
      throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<?> replicate(long taskId, int node, int partition, int copies) {
      throw new UnsupportedOperationException();
    }

    @Override
    public CompletableFuture<List<String>> meet(long taskId, Meeting meeting, String message) {
      throw new UnsupportedOperationException();
    }
  }

  private Storage newExecutor() {
    return new Storage(
        new Codec(getClass().getClassLoader()),
        new MemoryBudget(1 << 24, 1),
        new LocalDisks(List.of(directory), new Settings(Map.of())));
  }

  @Test
  void anExecutorThatHasNeverSeenTheClassCanReadACopyOfAReplica() {
    List<Point> points = List.of(new Point(1), new Point(2));
    SegmentStore original = newExecutor().store(points.iterator());
    SegmentStore replica = CachedCopy.fetch(0, 0, "1", new Holder(original), newExecutor());
    Storage third = newExecutor();
    SegmentStore copy = CachedCopy.fetch(0, 0, "2", new Holder(replica), third);
    assertThat(new SegmentReader<Point>(copy.read(0), third.codec()))
        .toIterable()
        .containsExactlyElementsOf(points);
  }
}
