package dev.heddle.dataflow.sampling;

import dev.heddle.dataflow.hadoop.TextExcerptNode;
import dev.heddle.dataflow.hadoop.TextFileNode;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.RecordWiseNode;
import dev.heddle.dataflow.memory.Immutables;
import dev.heddle.types.language.Unchecked;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** Builds a dataset anew over a small part of its input, if its steps cannot tell. */
public final class InputExcerpt {
  private static final int DEEPEST_CAPTURE = 4;

  private InputExcerpt() {}

  /**
   * Gives null unless the dataset is a large text input followed by stateless steps, none cached.
   *
   * @param windows at how many places to read the input
   */
  public static <T> @Nullable Node<T> of(Node<T> dataset, int windows) {
    Deque<RecordWiseNode<Object, Object, ?>> steps = new ArrayDeque<>();
    Node<?> node = dataset;
    while (isComputed(node) && node instanceof RecordWiseNode<?, ?, ?> step) {
      if (!isStateless(step.function(), 0)) {
        return null;
      }
      steps.push(Unchecked.cast(step));
      node = node.parents().get(0);
    }
    Node<?> excerpt =
        isComputed(node) && node instanceof TextFileNode text
            ? TextExcerptNode.of(text, windows)
            : null;
    while (excerpt != null && !steps.isEmpty()) {
      excerpt = steps.pop().over(Unchecked.cast(excerpt));
    }
    return Unchecked.cast(excerpt);
  }

  private static boolean isComputed(Node<?> node) {
    return node.storageLevel() == null && !node.isReplaced();
  }

  /** False if it could remember a record, or count them, as an accumulator does. */
  private static boolean isStateless(@Nullable Object value, int depth) {
    if (value == null || Immutables.includes(value) || value instanceof Broadcast) {
      return true;
    }
    if (depth == DEEPEST_CAPTURE || value.getClass().isArray()) {
      return false;
    }
    try {
      for (Class<?> owner = value.getClass(); owner != null; owner = owner.getSuperclass()) {
        for (Field field : owner.getDeclaredFields()) {
          if (!Modifier.isStatic(field.getModifiers())
              && !(Modifier.isFinal(field.getModifiers())
                  && field.trySetAccessible()
                  && isStateless(field.get(value), depth + 1))) {
            return false;
          }
        }
      }
      return true;
    } catch (IllegalAccessException e) {
      return false;
    }
  }
}
