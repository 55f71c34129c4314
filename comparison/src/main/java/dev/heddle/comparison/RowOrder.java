package dev.heddle.comparison;

import java.io.Serializable;

/**
 * A polynomial hash of a sequence of rows, which does not depend on where files divide it.
 *
 * @param scale the base to the power of the number of rows
 */
record RowOrder(long rows, long hash, long scale) implements Serializable {
  static final RowOrder EMPTY = new RowOrder(0, 0, 1);

  private static final long BASE = 0x9e3779b97f4a7c15L;

  RowOrder then(String row) {
    long mixed = 0;
    for (int index = 0; index < row.length(); index++) {
      mixed = Long.rotateLeft((mixed + row.charAt(index)) * BASE, 29);
    }
    return then(new RowOrder(1, mixed, BASE));
  }

  RowOrder then(RowOrder next) {
    return new RowOrder(rows + next.rows, hash * next.scale + next.hash, scale * next.scale);
  }
}
