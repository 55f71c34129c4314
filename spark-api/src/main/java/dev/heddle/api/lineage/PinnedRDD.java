package dev.heddle.api.lineage;

import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PinnedNode;
import org.apache.spark.rdd.RDD;

/** An RDD's records, for an action whose jobs must all see the same records or else fail. */
public final class PinnedRDD<T> extends BuiltInRDD<T> {
  private static final long serialVersionUID = 1L;

  private PinnedRDD(RDD<T> input, Node<T> node) {
    super(input, node);
  }

  public static <T> RDD<T> of(RDD<T> input) {
    Node<T> pinned = PinnedNode.of(input.node());
    return pinned == input.node() ? input : new PinnedRDD<>(input, pinned);
  }

  @Override
  protected Node<T> newOperator() {
    return node();
  }
}
