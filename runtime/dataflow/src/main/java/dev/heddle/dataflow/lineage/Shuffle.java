package dev.heddle.dataflow.lineage;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.storage.SegmentWriter;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The boundary between two stages. Once the driver can no longer reach this object, its output may
 * be freed. A task's copy has only the id and the size.
 */
public final class Shuffle implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final AtomicInteger NEXT_ID = new AtomicInteger();

  /** The map side of a shuffle: sends each record of a partition to a reducer. */
  public interface Scatter<T> extends Serializable {
    void write(Iterator<T> records, SegmentWriter out, RunningTask task) throws Exception;
  }

  private final int id = NEXT_ID.getAndIncrement();
  private final int reducers;
  private final transient Node<?> source;
  private final transient Scatter<?> scatter;
  private final transient Set<Node<?>> planned = ConcurrentHashMap.newKeySet();

  public <T> Shuffle(Node<T> source, int reducers, Scatter<T> scatter) {
    this.source = source;
    this.reducers = reducers;
    this.scatter = scatter;
  }

  /**
   * Keeps the map stage's nodes, and the broadcasts that they name, for as long as that stage may
   * be run again, even if a checkpoint cuts them out of the lineage.
   */
  public void keepReachable(List<Node<?>> nodes) {
    planned.addAll(nodes);
  }

  /** Whether a plan of the map stage has held the node. */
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

  public Scatter<?> scatter() {
    return scatter;
  }
}
