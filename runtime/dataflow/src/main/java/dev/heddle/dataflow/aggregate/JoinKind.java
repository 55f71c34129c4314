package dev.heddle.dataflow.aggregate;

import org.apache.spark.api.java.Optional;

/** Which sides of a join keep their unmatched rows. The other side's values are then optional. */
public enum JoinKind {
  INNER(false, false),
  LEFT_OUTER(true, false),
  RIGHT_OUTER(false, true),
  FULL_OUTER(true, true);

  private final boolean keepsLeft;
  private final boolean keepsRight;

  JoinKind(boolean keepsLeft, boolean keepsRight) {
    this.keepsLeft = keepsLeft;
    this.keepsRight = keepsRight;
  }

  /** Side 0 is the left. */
  boolean keepsUnmatched(int side) {
    return side == 0 ? keepsLeft : keepsRight;
  }

  /** A value of the given side, as it appears in a row. */
  Object present(int side, Object value) {
    return keepsUnmatched(1 - side) ? Optional.ofNullable(value) : value;
  }
}
