package dev.heddle.dataflow.context;

/** Another attempt of the same partition has the right to commit its output. */
public final class CommitDenied extends RuntimeException {
  private static final long serialVersionUID = 1L;

  CommitDenied() {
    super("The driver has let another attempt commit this partition");
  }
}
