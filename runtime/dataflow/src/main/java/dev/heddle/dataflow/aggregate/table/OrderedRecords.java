package dev.heddle.dataflow.aggregate.table;

import dev.heddle.dataflow.context.RecordView;

/** Steps through records that each have a number, their order, which never falls. */
public interface OrderedRecords {
  long END = Long.MAX_VALUE;

  /** Moves to the next record and gives its order, or gives {@link #END} and frees what it held. */
  long advance();

  RecordView record();

  /** Gives up the memory that holds the records from the current one on, if it can. */
  default void vacate() {}
}
