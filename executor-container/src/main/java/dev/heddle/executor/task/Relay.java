package dev.heddle.executor.task;

import dev.heddle.dataflow.storage.LocalDisks;
import dev.heddle.protocol.message.BlockSource;
import dev.heddle.protocol.message.ExecutorIds;
import dev.heddle.protocol.message.Link;
import dev.heddle.protocol.message.SharedBlock;
import dev.heddle.protocol.wire.ChunkRequest;
import dev.heddle.protocol.wire.DriverMessage;
import dev.heddle.protocol.wire.ExecutorMessage;
import dev.heddle.protocol.wire.Referral;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Fetches shared blocks, and passes the large ones on. For a large one the driver names a source,
 * which is itself or an executor that asked earlier, and which serves each piece as soon as it has
 * it. Only the driver's failure to serve a block fails a fetch. Thread-safe.
 */
public final class Relay implements BlockSource, Closeable {
  /** After this many peers have failed, a fetch goes to the driver, as the fault may be here. */
  private static final int PEERS_TRIED = 2;

  /**
   * A source that keeps saying "not yet" gets this many times the patience of a silent one, so that
   * it can replace a silent source of its own.
   */
  private static final int STALL_FACTOR = 6;

  private static final long LONGEST_PAUSE_MILLIS = 100;

  /** Takes a block's pieces in order. */
  public interface Sink {
    void accept(Reply piece) throws IOException;
  }

  private final BlockFetcher fetcher;
  private final Link<ExecutorMessage> driver;
  private final LocalDisks disks;
  private final Duration patience;
  private final Map<SharedBlock, RelayedCopy> copies = new ConcurrentHashMap<>();

  /** The threads that await a source, oldest first. The driver answers in that order. */
  private final Queue<BlockingQueue<Integer>> unreferred = new ConcurrentLinkedQueue<>();

  private volatile long largestDirect = Long.MAX_VALUE;

  public Relay(BlockFetcher fetcher, Link<ExecutorMessage> driver, LocalDisks disks) {
    this(fetcher, driver, disks, Duration.ofSeconds(10));
  }

  /** Gives up on an executor that leaves a request unanswered for {@code patience}. */
  Relay(BlockFetcher fetcher, Link<ExecutorMessage> driver, LocalDisks disks, Duration patience) {
    this.fetcher = fetcher;
    this.driver = driver;
    this.disks = disks;
    this.patience = patience;
  }

  /** Handles the relay's part of a message from the driver. Only one thread may call it. */
  public void handle(DriverMessage message) {
    if (message.getLargestDirectBytes() > 0) {
      largestDirect = message.getLargestDirectBytes();
    }
    for (Referral referral : message.getReferralsList()) {
      unreferred.remove().add(referral.getSource());
    }
  }

  /** Passes a whole block to the sink. Its rough size decides whether it is relayed. */
  public void fetch(SharedBlock block, long bytes, Sink sink)
      throws IOException, InterruptedException {
    Download download = new Download(block);
    try {
      if (bytes > largestDirect) {
        download.join();
      }
      download.into(sink);
    } catch (Throwable failure) {
      download.stopServing();
      throw failure;
    }
  }

  /** Fetches a whole block into memory. */
  public List<byte[]> fetch(SharedBlock block, long bytes)
      throws IOException, InterruptedException {
    List<byte[]> pieces = new ArrayList<>();
    fetch(block, bytes, piece -> pieces.add(Arrays.copyOf(piece.bytes(), piece.length())));
    return pieces;
  }

  @Override
  public Reply read(ChunkRequest request) throws IOException {
    SharedBlock block = new SharedBlock(request.getKind(), request.getId());
    RelayedCopy copy = copies.get(block);
    if (copy == null) {
      throw new IOException("this executor has no copy of " + block);
    }
    return copy.read(request.getCursor());
  }

  /** Deletes what is kept of a block, even if it is still arriving. */
  public void drop(SharedBlock block) {
    drop(block, Runnable::run);
  }

  /** Stops serving the block at once, and has the cleaner delete its file. */
  void drop(SharedBlock block, java.util.concurrent.Executor cleaner) {
    RelayedCopy copy = copies.remove(block);
    if (copy != null) {
      cleaner.execute(copy::delete);
    }
  }

  private static void delete(@Nullable RelayedCopy copy) {
    if (copy != null) {
      copy.delete();
    }
  }

  /** Deletes every copy. */
  @Override
  public void close() throws IOException {
    disks.close();
  }

  private int askForSource(SharedBlock block, int failed) throws InterruptedException {
    Referral.Builder question =
        Referral.newBuilder().setKind(block.kind()).setId(block.id()).setSource(failed);
    BlockingQueue<Integer> answer = new ArrayBlockingQueue<>(1);
    synchronized (this) {
      unreferred.add(answer);
      driver.send(ExecutorMessage.newBuilder().setReferral(question).build());
    }
    return answer.take();
  }

  /** One thread's download of one block. */
  private final class Download {
    private final SharedBlock block;
    private @Nullable RelayedCopy copy;
    private int source = ExecutorIds.DRIVER;
    private int failures;

    Download(SharedBlock block) {
      this.block = block;
    }

    /** Makes the copy before asking for a source, as the driver may then send others here. */
    void join() throws InterruptedException {
      try {
        copy = new RelayedCopy(disks.newFile());
        delete(copies.put(block, copy));
      } catch (IOException e) {
        LoggerFactory.getLogger(Relay.class).warn("Cannot keep {} for others: {}", block, e + "");
      }
      source = askForSource(block, ExecutorIds.DRIVER);
    }

    /** The next piece is on its way while this one is stored. */
    void into(Sink sink) throws IOException, InterruptedException {
      CompletableFuture<Reply> pending = request(0);
      for (long cursor = 0; cursor >= 0; ) {
        Reply piece = await(cursor, pending);
        if (piece.next() >= 0) {
          pending = request(piece.next());
        }
        keep(cursor, piece);
        sink.accept(piece);
        cursor = piece.next();
      }
    }

    private CompletableFuture<Reply> request(long cursor) {
      return fetcher.fetch(source, block.request(cursor));
    }

    private Reply await(long cursor, CompletableFuture<Reply> first)
        throws IOException, InterruptedException {
      CompletableFuture<Reply> pending = first;
      while (source != ExecutorIds.DRIVER) {
        try {
          return awaitFromPeer(cursor, pending);
        } catch (ExecutionException | TimeoutException e) {
          LoggerFactory.getLogger(Relay.class)
              .info("Executor {} did not serve {}: {}", source, block, e + "");
          source = ++failures < PEERS_TRIED ? askForSource(block, source) : ExecutorIds.DRIVER;
          pending = request(cursor);
        }
      }
      try {
        return pending.get();
      } catch (ExecutionException e) {
        throw new IOException("cannot fetch from the driver: " + e.getCause(), e.getCause());
      }
    }

    /** Polls until the peer has the piece, since a request held there would block later ones. */
    private Reply awaitFromPeer(long cursor, CompletableFuture<Reply> first)
        throws ExecutionException, TimeoutException, InterruptedException {
      long start = System.nanoTime();
      Reply reply = first.get(patience.toMillis(), TimeUnit.MILLISECONDS);
      while (reply.next() == cursor) {
        long waited = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start);
        if (waited > STALL_FACTOR * patience.toMillis()) {
          throw new TimeoutException("it has had no new piece for " + waited + " ms");
        }
        Thread.sleep(Math.min(LONGEST_PAUSE_MILLIS, 1 + waited / 4));
        reply = request(cursor).get(patience.toMillis(), TimeUnit.MILLISECONDS);
      }
      return reply;
    }

    private void keep(long cursor, Reply piece) {
      try {
        if (copy != null) {
          copy.add(cursor, piece);
        }
      } catch (IOException droppedOrDiskFull) {
        stopServing();
      }
    }

    /** Deletes the copy. Executors that fetch from here are refused, and turn to another source. */
    void stopServing() {
      if (copy != null) {
        copies.remove(block, copy);
        copy.delete();
        copy = null;
      }
    }
  }
}
