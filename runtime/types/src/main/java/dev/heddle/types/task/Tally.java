package dev.heddle.types.task;

/** An accumulator whose task copies may travel as one number, as SQL's metrics do. */
public interface Tally {
  /** The copy cannot be a number, and must be serialized. */
  long NO_TALLY = -2;

  /** Nothing was added to the copy. */
  long UNTOUCHED = -1;

  /** What a task's copy holds: one of the constants, or a number that is not negative. */
  long asTally();

  /** Called on the original, to rebuild the task's copy that gave this tally. */
  Accumulator copyOfTally(long tally);
}
