package dev.heddle.dataflow.lineage;

/**
 * The parent's records, for an operation whose jobs must all see the same records. Once a job has
 * read this node, a later job fails if a shuffle behind the node has changed in between.
 */
public final class PinnedNode<T> extends SameNode<T> {
  private static final long serialVersionUID = 1L;

  public PinnedNode(Node<T> parent) {
    super(parent);
  }

  /** Pins the node, or gives it back unchanged if no shuffle lies behind it. */
  public static <T> Node<T> of(Node<T> node) {
    for (Node<?> ancestor : Lineage.parentsFirst(node, any -> true)) {
      if (!ancestor.shuffles().isEmpty()) {
        return new PinnedNode<>(node);
      }
    }
    return node;
  }
}
