package dev.heddle.dataflow.storage;

import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.memory.MemoryBudget;
import java.util.Iterator;

/** What all of an executor's stored records share. */
public record Storage(Codec codec, MemoryBudget budget, LocalDisks disks) {
  public SegmentStore newStore(int partitions) {
    return new SegmentStore(this, partitions);
  }

  /** Puts the records in partition 0 of a new store, which the caller must free. */
  public SegmentStore store(Iterator<?> records) {
    SegmentStore store = newStore(1);
    try {
      SegmentWriter writer = store.newWriter();
      while (records.hasNext()) {
        writer.write(0, records.next());
      }
      writer.flush();
      return store;
    } catch (Throwable failure) {
      store.free();
      throw failure;
    }
  }
}
