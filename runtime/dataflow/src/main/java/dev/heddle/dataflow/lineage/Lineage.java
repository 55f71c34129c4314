package dev.heddle.dataflow.lineage;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.types.language.Unchecked;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Walks lineage with loops, since it may be thousands of nodes deep. */
public final class Lineage {
  private Lineage() {}

  /** The node and those ancestors within its stage that pass the test, each after its parents. */
  public static List<Node<?>> parentsFirst(Node<?> last, Predicate<Node<?>> included) {
    List<Node<?>> order = new ArrayList<>();
    Set<Node<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>(8));
    Deque<Node<?>> path = new ArrayDeque<>();
    Deque<Iterator<Node<?>>> unvisited = new ArrayDeque<>();
    path.push(last);
    unvisited.push(last.parents().iterator());
    while (!path.isEmpty()) {
      if (unvisited.element().hasNext()) {
        Node<?> parent = unvisited.element().next();
        if (included.test(parent) && seen.add(parent)) {
          path.push(parent);
          unvisited.push(parent.parents().iterator());
        }
      } else {
        unvisited.pop();
        order.add(path.pop());
      }
    }
    return order;
  }

  /** The shuffles behind a node, but none behind a cached ancestor. */
  public static List<Shuffle> shufflesUpToCaches(Node<?> last) {
    List<Shuffle> found = new ArrayList<>();
    Set<Node<?>> seen = new HashSet<>();
    Deque<Node<?>> remaining = new ArrayDeque<>(List.of(last));
    while (!remaining.isEmpty()) {
      Node<?> node = remaining.pop();
      if ((node == last || node.storageLevel() == null) && seen.add(node)) {
        found.addAll(node.shuffles());
        remaining.addAll(node.parents());
        node.shuffles().forEach(shuffle -> remaining.add(shuffle.source()));
      }
    }
    return found;
  }

  /** Runs in a task. Registers the nodes sent to it, parents first, and gives the last. */
  public static <T> Node<T> receive(Node<?>[] nodes, RunningTask task) {
    for (Node<?> node : nodes) {
      task.nodes().putIfAbsent(node.id(), node);
    }
    return Unchecked.cast(nodes[nodes.length - 1]);
  }
}
