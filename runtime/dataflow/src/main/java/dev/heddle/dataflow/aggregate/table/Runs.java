package dev.heddle.dataflow.aggregate.table;

import dev.heddle.dataflow.codec.Decoder;
import dev.heddle.dataflow.context.RecordView;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.context.StoredRecords;
import dev.heddle.dataflow.storage.SegmentStore;
import dev.heddle.dataflow.storage.SegmentWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;

/** Spilled stretches of {@link OrderedRecords}, which are merged as they are read. */
public final class Runs {
  /** Merging holds one page of each run, so the pages are small. */
  private static final int LARGEST_PAGE = 256 << 10;

  private static final int PAGES_A_SHARE = 256;

  private final RunningTask task;
  private final List<OrderedRecords> runs = new ArrayList<>(0);

  public Runs(RunningTask task) {
    this.task = task;
  }

  public void add(OrderedRecords records) {
    runs.add(spill(records, task));
  }

  /** Moves the records to a spill, and gives them from there. */
  public static OrderedRecords spill(OrderedRecords records, RunningTask task) {
    SegmentStore store = task.newSpill(1);
    long share = task.storage().budget().taskShare();
    SegmentWriter out = store.newWriter((int) Math.min(LARGEST_PAGE, share / PAGES_A_SHARE));
    for (long order = records.advance(); order != OrderedRecords.END; order = records.advance()) {
      write(order, records.record(), out, 0);
    }
    out.flush();
    return read(store, 0, task, store::free);
  }

  static void write(long order, RecordView record, SegmentWriter out, int partition) {
    out.prefixNext(order);
    record.writeTo(out, partition);
  }

  static OrderedRecords read(SegmentStore store, int partition, RunningTask task, Runnable atEnd) {
    StoredRecords<?> reader = new StoredRecords<>(store, partition, task);
    RecordView record = new RecordView();
    return new OrderedRecords() {
      @Override
      public long advance() {
        if (!reader.hasNext()) {
          atEnd.run();
          return END;
        }
        Decoder decoder = reader.nextEncoded();
        long order = decoder.readUnsigned();
        record.pointAt(decoder, reader.recordEnd());
        return order;
      }

      @Override
      public RecordView record() {
        return record;
      }
    };
  }

  /** All the runs in one order. Of records with the same order, the earlier run's come first. */
  public OrderedRecords merged() {
    return runs.size() == 1 ? runs.get(0) : new Merge(runs);
  }

  /** Merges in one more run, which is the latest and need not be spilled. */
  public OrderedRecords mergedWith(OrderedRecords last) {
    runs.add(last);
    return merged();
  }

  private static final class Head implements Comparable<Head> {
    final OrderedRecords run;
    final int position;
    long order;

    Head(OrderedRecords run, int position) {
      this.run = run;
      this.position = position;
      this.order = run.advance();
    }

    @Override
    public int compareTo(Head other) {
      return order == other.order ? position - other.position : Long.compare(order, other.order);
    }
  }

  private static final class Merge implements OrderedRecords {
    private final PriorityQueue<Head> heads = new PriorityQueue<>();
    private boolean started;

    Merge(List<OrderedRecords> runs) {
      for (OrderedRecords run : runs) {
        heads.add(new Head(run, heads.size()));
      }
    }

    @Override
    public long advance() {
      Head first = heads.element();
      long order = started ? first.run.advance() : first.order;
      started = true;
      if (order != first.order) {
        heads.remove().order = order;
        heads.add(first);
      }
      return heads.element().order;
    }

    @Override
    public RecordView record() {
      return heads.element().run.record();
    }

    @Override
    public void vacate() {
      heads.forEach(head -> head.run.vacate());
    }
  }
}
