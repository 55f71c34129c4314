package dev.heddle.api.context;

import dev.heddle.dataflow.lineage.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.WeakHashMap;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/**
 * Describes datasets, and lists those that are cached for as long as they are in use. Thread-safe.
 */
public final class Datasets {

  private final Set<Node<?>> cached = Collections.newSetFromMap(new WeakHashMap<>());

  /** Null stops caching. */
  public synchronized void setLevel(Node<?> node, @Nullable StorageLevel level) {
    node.storageLevel(level);
    if (level == null) {
      cached.remove(node);
    } else {
      cached.add(node);
    }
  }

  public synchronized List<Node<?>> cached() {
    return new ArrayList<>(cached);
  }

  public String label(Node<?> node) {
    String name = node.name();
    return (name == null ? "" : name + " ")
        + node.getClass().getSimpleName().replace("Node", "RDD")
        + "["
        + node.id()
        + "]";
  }

  /** A line for each ancestor. A stage's first line has its partition count, and is indented. */
  public String describe(Node<?> last) {
    record Line(Node<?> node, int depth, boolean beginsStage) {}
    StringJoiner text = new StringJoiner("\n");
    Set<Node<?>> seen = new HashSet<>();
    Deque<Line> remaining = new ArrayDeque<>(List.of(new Line(last, 0, true)));
    while (!remaining.isEmpty()) {
      Line line = remaining.pop();
      Node<?> node = line.node();
      StorageLevel level = node.storageLevel();
      String margin =
          line.depth() == 0
              ? ""
              : "   ".repeat(line.depth() - 1) + (line.beginsStage() ? " +-" : "   ");
      text.add(
          margin
              + (line.beginsStage() ? "(" + node.partitionCount() + ") " : " |  ")
              + label(node)
              + (level == null ? "" : " [" + level.description() + "]"));
      if (seen.add(node)) {
        node.shuffles()
            .forEach(shuffle -> remaining.push(new Line(shuffle.source(), line.depth() + 1, true)));
        for (int index = node.parents().size() - 1; index >= 0; index--) {
          remaining.push(new Line(node.parents().get(index), line.depth(), false));
        }
      }
    }
    return text.toString();
  }
}
