package dev.heddle.types.task;

/** An accumulator of which a task's copy may travel as one number, as SQL's metrics do. */
public interface Tally {
  /** The copy must be serialized. */
  long NO_TALLY = -2;

  /** Nothing was added to the copy. */
  long UNTOUCHED = -1;

  /** What a task's copy holds: one of the constants, or a number that is not negative. */
  long asTally();

  /** Makes, from the original, the copy that had this tally. */
  Accumulator copyOfTally(long tally);
}
