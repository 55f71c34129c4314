package dev.heddle.dataflow.lineage;

/**
 * The parent's records, for an operation that combines several jobs as if those were fixed. Once a
 * job has read this node, a later one fails if a shuffle behind it has changed in between.
 */
public final class PinnedNode<T> extends SameNode<T> {
  private static final long serialVersionUID = 1L;

  public PinnedNode(Node<T> parent) {
    super(parent);
  }

  /** The node itself, if no shuffle lies behind it. */
  public static <T> Node<T> of(Node<T> node) {
    for (Node<?> ancestor : Lineage.parentsFirst(node, any -> true)) {
      if (!ancestor.shuffles().isEmpty()) {
        return new PinnedNode<>(node);
      }
    }
    return node;
  }
}
