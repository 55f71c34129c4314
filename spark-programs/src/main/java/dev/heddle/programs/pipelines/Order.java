package dev.heddle.programs.pipelines;

/**
 * How much of the order within a partition is the same on both engines. Both read a shuffle in the
 * order of its map partitions, Spark in local mode only, but each has its own order of keys.
 */
enum Order {
  EXACT,
  /** The rows of any one key are in the same order. */
  WITHIN_KEY,
  OPEN;

  Order afterGrouping() {
    return this == OPEN ? OPEN : WITHIN_KEY;
  }

  /** A sort keeps the order of rows whose keys tie. */
  Order afterSorting() {
    return this == OPEN ? OPEN : EXACT;
  }

  Order afterChangingKeys() {
    return this == EXACT ? EXACT : OPEN;
  }

  /** The digest that sees as much of a group's order as is the same. */
  Digest digest() {
    return this == OPEN ? Digest.UNORDERED : Digest.ORDERED;
  }
}
