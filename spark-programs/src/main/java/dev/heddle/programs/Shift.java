package dev.heddle.programs;

import java.io.Serializable;
import org.apache.spark.TaskContext;

/** A key whose hash code is its enum's, which differs between JVMs. */
record Shift(Day day) implements Serializable {
  enum Day {
    MONDAY,
    TUESDAY,
    WEDNESDAY,
    THURSDAY,
    FRIDAY,
    SATURDAY,
    SUNDAY;

    /** JVMs that have done the same things draw the same hash codes, so each first skips a few. */
    static Day of(int number) {
      for (int skipped = 0; skipped < 100 * TaskContext.getPartitionId(); skipped++) {
        System.identityHashCode(new Object());
      }
      return values()[number % 7];
    }
  }
}
