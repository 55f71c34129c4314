package dev.heddle.dataflow.context;

import java.util.ArrayList;
import java.util.List;

/** The splits that the driver sent to one task, for the sources that it reads. */
public final class SourceSplits {
  /** A node id that marks the first entry's split as a stage body for this task alone. */
  public static final int OWN_BODY = -1;

  private static final int WIDTH = 3;

  private final List<Object> entries = new ArrayList<>(0);
  private int next;

  /** Takes a flat list of triples: a node id, a partition and a split. */
  public void addAll(List<Object> more) {
    entries.addAll(more);
  }

  /** The task's own stage body if it was sent one, and otherwise the given one. */
  public byte[] bodyOr(byte[] shared) {
    return !entries.isEmpty() && entries.get(0).equals(OWN_BODY) ? (byte[]) entries.get(2) : shared;
  }

  /** What the driver's {@code Node.split} gave for a partition of a source. */
  public Object find(int node, int partition) {
    // Splits are mostly read in the order sent, so the search starts where the last one ended.
    for (int tried = 0; tried < entries.size(); tried += WIDTH) {
      int at = (next + tried) % entries.size();
      if ((Integer) entries.get(at) == node && (Integer) entries.get(at + 1) == partition) {
        next = at + WIDTH;
        return entries.get(at + 2);
      }
    }
    throw new IllegalStateException(
        "No split came for partition " + partition + " of node " + node);
  }
}
