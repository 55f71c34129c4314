package dev.heddle.dataflow.context;

import dev.heddle.dataflow.storage.SegmentReader;
import dev.heddle.dataflow.storage.SegmentStore;

/** Reads one partition of a store on this executor, and stops if the task is killed. */
public final class StoredRecords<T> extends SegmentReader<T> {
  private final RunningTask task;

  public StoredRecords(SegmentStore store, int partition, RunningTask task) {
    super(store.read(partition), task.storage().codec());
    this.task = task;
  }

  @Override
  protected boolean accept(int producer, long attempt, int length) {
    task.killTaskIfInterrupted();
    return true;
  }
}
