package dev.heddle.dataflow.aggregate.table;

import dev.heddle.dataflow.context.RecordView;

/** Steps through records that each have a number, called their order, which never decreases. */
public interface OrderedRecords {
  long END = Long.MAX_VALUE;

  /** Moves to the next record and gives its order, or frees its memory and gives {@link #END}. */
  long advance();

  RecordView record();

  /** Gives up the memory that holds the records from the current one on, if it can. */
  default void vacate() {}
}
