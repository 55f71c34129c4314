package dev.heddle.dataflow.lineage;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.dataflow.storage.SegmentWriter;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The boundary between two stages. Once the driver can no longer reach this object, its output may
 * be freed. A task's copy has no lineage.
 */
public final class Shuffle implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final AtomicInteger NEXT_ID = new AtomicInteger();

  /** The map side of a shuffle: sends each record of a partition to a reducer. */
  public interface MapSide<T> extends Serializable {
    MapOutput write(Iterator<T> records, Shuffle shuffle, SegmentStore store, RunningTask task)
        throws Exception;
  }

  /** A map side that sends records in Heddle's own encoding. */
  public interface Scatter<T> extends MapSide<T> {
    void write(Iterator<T> records, SegmentWriter out, RunningTask task) throws Exception;

    @Override
    default MapOutput write(
        Iterator<T> records, Shuffle shuffle, SegmentStore store, RunningTask task)
        throws Exception {
      SegmentWriter out = store.newWriter(task.partitionId(), task.taskAttemptId());
      long[] sizes = new long[shuffle.rounding() == null ? 0 : shuffle.reducers()];
      if (sizes.length > 0) {
        out.countBytesIn(sizes);
      }
      write(records, out, task);
      out.flush();
      return new MapOutput(out.records(), out.bytes(), out.writeNanos(), out.checksum(), sizes);
    }
  }

  /** Rounds the bytes that a map task sent to each reducer to the sizes that the task reports. */
  public interface Rounding extends UnaryOperator<long[]>, Serializable {}

  /** Is called in each map task with what the task has written. */
  public interface Observer extends BiConsumer<MapOutput, RunningTask>, Serializable {}

  private final int id = NEXT_ID.getAndIncrement();
  private final int reducers;
  private final transient Node<?> source;
  private final transient MapSide<?> mapSide;
  private volatile @Nullable Rounding rounding;
  private volatile @Nullable Observer observer;
  private final transient Set<Node<?>> planned = ConcurrentHashMap.newKeySet();

  public <T> Shuffle(Node<T> source, int reducers, MapSide<T> mapSide) {
    this.source = source;
    this.reducers = reducers;
    this.mapSide = mapSide;
  }

  /**
   * Keeps the map stage's nodes, and the broadcasts that they name, for as long as that stage may
   * be run again, even if a checkpoint cuts them out of the lineage.
   */
  public void keepReachable(List<Node<?>> nodes) {
    planned.addAll(nodes);
  }

  /** Whether the node has been part of any plan of the map stage. */
  public boolean wasPlannedWith(Node<?> node) {
    return planned.contains(node);
  }

  /** Unique in the JVM. */
  public int id() {
    return id;
  }

  public int reducers() {
    return reducers;
  }

  public Node<?> source() {
    return source;
  }

  public MapSide<?> mapSide() {
    return mapSide;
  }

  /** Makes the map tasks that are planned from now on report their bytes for each reducer. */
  public void measure(Rounding given) {
    rounding = given;
  }

  /** Null unless the shuffle is measured. */
  public @Nullable Rounding rounding() {
    return rounding;
  }

  /** Takes effect for the map tasks that are planned from now on. */
  public void observe(Observer given) {
    observer = given;
  }

  public @Nullable Observer observer() {
    return observer;
  }
}
