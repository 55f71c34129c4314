package dev.heddle.dataflow.lineage;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.types.language.Unchecked;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.Partitioner;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * One dataset, and how to compute a partition of it from its parents or from shuffles.
 *
 * <p>The driver builds nodes, and each task gets its own copy of those in its stage. A field that
 * only the driver needs must be transient.
 */
public abstract class Node<T> implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final int UNKNOWN = -1;

  /** Nodes that no RDD owns are numbered from here, above the ids of all RDDs. */
  public static final int FIRST_INNER_ID = 1 << 30;

  private static final AtomicInteger NEXT_ID = new AtomicInteger(FIRST_INNER_ID);

  /** What the program holds for a node: an RDD. */
  public interface Owner {
    int id();

    @Nullable String name();

    CallSite callSite();

    /** The scope, as JSON, of the query operator that made this RDD, if one did. */
    @Nullable String scopeJson();
  }

  /** Is told of each parent partition that one partition of a node reads. */
  public interface PartitionVisitor {
    void visit(Node<?> parent, int partition);
  }

  private int id;
  private final transient @Nullable Partitioner partitioner;
  private transient CallSite callSite = new CallSite();
  private transient @Nullable Owner owner;
  private transient volatile List<Shuffle> shuffles = List.of();
  private volatile Node<?>[] parents;
  private transient volatile Node<?> @Nullable [] detachedParents;
  private volatile int partitionCount = UNKNOWN;
  private volatile @Nullable StorageLevel storageLevel;
  private volatile boolean replaced;
  private transient volatile boolean obsolete;

  /** A node in the same stage as its parents. */
  protected Node(@Nullable Partitioner partitioner, Node<?>... parents) {
    this.id = NEXT_ID.getAndIncrement();
    this.partitioner = partitioner;
    this.parents = parents;
  }

  private Node(Node<T> original) {
    this.id = original.id;
    this.partitioner = null;
    this.parents = original.parents;
    this.partitionCount = original.partitionCount;
    this.storageLevel = original.storageLevel;
    this.replaced = true;
  }

  /** A node that begins a stage by reading shuffles, which must have equally many reducers. */
  protected Node(@Nullable Partitioner partitioner, Shuffle shuffle, Shuffle... others) {
    this(partitioner);
    List<Shuffle> all = new ArrayList<>(List.of(others));
    all.add(0, shuffle);
    this.shuffles = all;
    this.partitionCount = shuffle.reducers();
  }

  /** Runs in a task. Should do no more work than the iterator is asked for. */
  protected abstract Iterator<T> compute(int partition, RunningTask task) throws Exception;

  /** Runs on the driver, once, after the parents' counts are known. */
  protected int countPartitions() {
    return parent(0).partitionCount();
  }

  /** Runs on the driver. Must visit every parent partition that {@link #compute} reads. */
  protected void visitParentPartitions(int partition, PartitionVisitor visitor) {
    for (Node<?> parent : parents) {
      visitor.visit(parent, partition);
    }
  }

  /** Runs on the driver. Data that is sent only to the tasks that read this partition. */
  protected @Nullable Object split(int partition) {
    return null;
  }

  /**
   * Like {@link #split(int)}, for a split that makes the task read partitions of other nodes. Those
   * must be reported to {@code named}.
   */
  protected @Nullable Object split(int partition, PartitionVisitor named) {
    return split(partition);
  }

  /** Runs on the driver. The hosts on which a source's partition is stored. */
  protected List<String> preferredHosts(int partition) {
    return List.of();
  }

  /** Runs on the driver. The file that Hadoop's old API reads for a source's partition, if any. */
  public @Nullable String inputFile(int partition) {
    return null;
  }

  /** Whether this node's RDD on Spark reuses its only parent's splits, as a map does. */
  public boolean sharesParentSplits() {
    return parentCount() == 1;
  }

  protected final <P> Node<P> parent(int index) {
    return Unchecked.cast(allParents()[index]);
  }

  /** Keeps the parents from being serialized with this node. */
  final void detachParents() {
    detachedParents = parents;
    parents = new Node<?>[0];
  }

  private Node<?>[] allParents() {
    Node<?>[] detached = detachedParents;
    return detached == null ? parents : detached;
  }

  protected final int parentCount() {
    return allParents().length;
  }

  /** Runs in a task. What {@link #split} gave on the driver for this partition. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  protected final <S> S receivedSplit(int partition, RunningTask task) {
    return Unchecked.cast(task.splits().find(id, partition));
  }

  /** Runs in a task. The records of a partition, from the cache if they are there. */
  public final Iterator<T> iterator(int partition, RunningTask task) throws Exception {
    StorageLevel level = storageLevel;
    return level == null
        ? uncached(partition, task)
        : new CacheLookup<>(this, partition, level, task).open();
  }

  final Iterator<T> uncached(int partition, RunningTask task) throws Exception {
    return replaced ? this.<T>parent(0).iterator(partition, task) : compute(partition, task);
  }

  /**
   * Gives this node its owner's id, so it must be called before any job uses the node. This node
   * and the unowned nodes behind it also take the owner's call site.
   */
  public final void ownedBy(Owner dataset) {
    owner = dataset;
    id = dataset.id();
    Deque<Node<?>> remaining = new ArrayDeque<>(List.of(this));
    while (!remaining.isEmpty()) {
      Node<?> node = remaining.pop();
      if ((node == this || node.owner == null) && node.callSite != dataset.callSite()) {
        node.callSite = dataset.callSite();
        remaining.addAll(node.parents());
        node.shuffles.forEach(shuffle -> remaining.add(shuffle.source()));
      }
    }
  }

  /** Null for an inner step of an operator. Driver only. */
  public final @Nullable Owner owner() {
    return owner;
  }

  /** What sort of dataset it is, such as "ShuffledRDD". Driver only. */
  public final String kind() {
    return owner == null
        ? getClass().getSimpleName().replace("Node", "RDD")
        : owner.getClass().getSimpleName();
  }

  /** Unique in the application. */
  public final int id() {
    return id;
  }

  /** Where the program made this node. Driver only. */
  public final CallSite callSite() {
    return callSite;
  }

  /** The name that the program gave the RDD, if any. Driver only. */
  public final @Nullable String name() {
    return owner == null ? null : owner.name();
  }

  /** How the keys are placed, if that is known. Driver only. */
  public final @Nullable Partitioner partitioner() {
    return partitioner;
  }

  /** The first call may list a source's files. */
  public final int partitionCount() {
    if (partitionCount == UNKNOWN) {
      for (Node<?> node :
          Lineage.parentsFirst(this, ancestor -> ancestor.partitionCount == UNKNOWN)) {
        synchronized (node) {
          if (node.partitionCount == UNKNOWN) {
            node.partitionCount = node.countPartitions();
          }
        }
      }
    }
    return partitionCount;
  }

  public final List<Node<?>> parents() {
    return Arrays.asList(allParents());
  }

  /** Driver only. */
  public final List<Shuffle> shuffles() {
    return shuffles;
  }

  /** Null if the node is not cached. */
  public final @Nullable StorageLevel storageLevel() {
    return storageLevel;
  }

  /** Takes effect for stages planned from now on. Null stops caching. */
  public final void storageLevel(@Nullable StorageLevel level) {
    storageLevel = level;
  }

  /** Forgets the lineage: from now on the same partitions are read from a checkpoint. */
  public final void replaceLineage(Node<T> checkpoint) {
    partitionCount();
    boolean derived = parentCount() > 0 || !shuffles.isEmpty();
    parents = new Node<?>[] {checkpoint};
    detachedParents = null;
    shuffles = List.of();
    replaced = true;
    obsolete = derived;
  }

  /**
   * A checkpointed node travels without its functions, so that the program may destroy the
   * broadcasts that they use. A source has no functions, and travels unchanged since its children
   * may need it.
   */
  protected final Object writeReplace() {
    return obsolete ? new Checkpointed<>(this) : this;
  }

  /** Whether the node is read from a checkpoint. */
  public final boolean isReplaced() {
    return replaced;
  }

  private static final class Checkpointed<T> extends Node<T> {
    private static final long serialVersionUID = 1L;

    Checkpointed(Node<T> original) {
      super(original);
    }

    @Override
    protected Iterator<T> compute(int partition, RunningTask task) throws Exception {
      return uncached(partition, task);
    }
  }
}
