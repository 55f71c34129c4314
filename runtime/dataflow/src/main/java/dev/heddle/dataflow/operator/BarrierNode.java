package dev.heddle.dataflow.operator;

import dev.heddle.dataflow.lineage.Lineage;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.SameNode;

/** The parent's records, in a stage whose tasks all start together and are retried together. */
public final class BarrierNode<T> extends SameNode<T> {
  private static final long serialVersionUID = 1L;

  public BarrierNode(Node<T> parent) {
    super(parent);
  }

  public static boolean isInStageOf(Node<?> last) {
    return Lineage.parentsFirst(last, any -> true).stream().anyMatch(BarrierNode.class::isInstance);
  }
}
