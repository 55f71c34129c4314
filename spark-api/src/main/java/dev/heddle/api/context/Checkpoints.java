package dev.heddle.api.context;

import dev.heddle.bootstrap.settings.ApiSettings;
import dev.heddle.dataflow.action.Take;
import dev.heddle.dataflow.hadoop.CheckpointNode;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.lineage.PinnedNode;
import dev.heddle.dataflow.operator.ForgottenNode;
import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;

/** Writes the datasets that are marked, after the first job that uses them. Thread-safe. */
public final class Checkpoints {
  /** A local checkpoint has no file: the dataset is only cached. */
  private record Mark(@Nullable String file, boolean done) {}

  private static final String ALL_ANCESTORS = "spark.checkpoint.checkpointAllMarkedAncestors";

  private final HadoopAccess hadoop;

  /** By the RDD's id, since an RDD may be marked before it can make its node. */
  private final Map<Integer, Mark> marks = new HashMap<>();

  private final Set<Integer> due = new HashSet<>();
  private final Set<Integer> withAncestors = new HashSet<>();
  private final LocalProperties properties;
  private volatile @Nullable String directory;

  Checkpoints(HadoopAccess hadoop, LocalProperties properties) {
    this.properties = properties;
    this.hadoop = hadoop;
  }

  public @Nullable String directory() {
    return directory;
  }

  /** Makes a directory of this application's own inside the given one. */
  public void setDirectory(String parent) {
    try {
      Path path = new Path(parent, UUID.randomUUID().toString());
      FileSystem files = path.getFileSystem(hadoop.newJob());
      files.mkdirs(path);
      directory = files.getFileStatus(path).getPath().toString();
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  public void markReliable(int id) {
    if (directory == null) {
      throw Arguments.failure("Checkpoint directory has not been set in the SparkContext");
    }
    mark(id, directory + "/rdd-" + id);
  }

  /** Overrides a reliable checkpoint that has not been written yet. */
  public synchronized void markLocal(int id) {
    if (due.remove(id)) {
      marks.remove(id);
    }
    mark(id, null);
  }

  private synchronized void mark(int id, @Nullable String file) {
    if (marks.putIfAbsent(id, new Mark(file, false)) == null) {
      due.add(id);
      if (Boolean.parseBoolean(properties.all().get(ALL_ANCESTORS))) {
        withAncestors.add(id);
      }
    }
  }

  public synchronized boolean isMarked(int id) {
    return marks.containsKey(id);
  }

  public synchronized boolean isMarkedLocal(int id) {
    Mark mark = marks.get(id);
    return mark != null && mark.file() == null;
  }

  private synchronized boolean isDone(int id) {
    Mark mark = marks.get(id);
    return mark != null && mark.done();
  }

  public synchronized @Nullable String file(int id) {
    Mark mark = marks.get(id);
    return mark != null && mark.done() ? mark.file() : null;
  }

  public void writeDue(Node<?> last, Application application) {
    Map<Node<?>, Mark> claimed = claim(last);
    try {
      for (Map.Entry<Node<?>, Mark> entry : claimed.entrySet()) {
        String file = entry.getValue().file();
        if (file != null) {
          write(entry.getKey(), file, application);
        } else {
          forget(entry.getKey(), application);
        }
        synchronized (this) {
          marks.put(entry.getKey().id(), new Mark(file, true));
        }
      }
    } finally {
      // A checkpoint that failed is due again at the next action.
      for (Node<?> node : claimed.keySet()) {
        synchronized (this) {
          if (!isDone(node.id())) {
            due.add(node.id());
          }
        }
      }
    }
  }

  /**
   * Takes the nearest marked datasets of a lineage, oldest first. Marked datasets behind those are
   * not needed again, so they are taken only if the program asked for all marked ancestors.
   */
  private synchronized Map<Node<?>, Mark> claim(Node<?> last) {
    if (due.isEmpty()) {
      return Map.of();
    }
    Map<Node<?>, Mark> claimed = new TreeMap<>(Comparator.comparingInt(Node::id));
    Set<Node<?>> seen = new HashSet<>();
    Deque<Node<?>> remaining = new ArrayDeque<>(List.of(last));
    while (!remaining.isEmpty()) {
      Node<?> node = remaining.pop();
      Mark mark = marks.get(node.id());
      if (mark != null && due.remove(node.id())) {
        claimed.put(node, mark);
      }
      if ((mark == null || withAncestors.contains(node.id())) && seen.add(node)) {
        remaining.addAll(node.parents());
        node.shuffles().forEach(shuffle -> remaining.add(shuffle.source()));
      }
    }
    return claimed;
  }

  /** The pin tells the driver which version of the upstream shuffles the checkpoint holds. */
  private static <T> void store(
      Node<T> node, PartitionAction<T, ?> action, Application application) {
    PinnedNode<T> pinned = new PinnedNode<>(node);
    application.results(pinned, action);
    application.driver().checkpointed(pinned);
  }

  private static <T> RDD<T> rddOf(Node<T> marked) {
    return Unchecked.cast(marked.owner());
  }

  /** A local checkpoint: caches the partitions that the action skipped, and drops the lineage. */
  private static <T> void forget(Node<T> node, Application application) {
    store(node, new Take<>(0), application);
    rddOf(node).readFromCheckpoint(new ForgottenNode<>(node));
  }

  private <T> void write(Node<T> node, String file, Application application) {
    try {
      CheckpointNode<T> saved = new CheckpointNode<>(hadoop.snapshot(), file);
      store(node, saved.prepare(), application);
      if (saved.partitionCount() != node.partitionCount()) {
        throw Arguments.failure(
            "The driver finds %d of the %d partitions of checkpoint %s. Set a checkpoint directory that all machines share, such as one in HDFS."
                .formatted(saved.partitionCount(), node.partitionCount(), file));
      }
      rddOf(node).readFromCheckpoint(saved);
      application.driver().recomputeFromCheckpoint(node);
      if (application.settings().get(ApiSettings.CLEAN_CHECKPOINTS)) {
        CheckpointCleaner.deleteAfter(saved, new Path(file), hadoop.newJob());
      }
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }
}
