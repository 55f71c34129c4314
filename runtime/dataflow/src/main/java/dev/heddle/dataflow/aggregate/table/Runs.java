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
import org.jspecify.annotations.Nullable;

/** Spilled stretches of {@link OrderedRecords}, which are merged as they are read. */
public final class Runs {
  /** Merging holds one page of each run, so the pages are small. */
  private static final int LARGEST_PAGE = 256 << 10;

  private static final int PAGES_A_SHARE = 256;

  /** A run, and the most that reading it holds in memory. */
  private record Run(OrderedRecords records, long readerBytes) {}

  private final RunningTask task;
  private List<Run> runs = new ArrayList<>(0);

  public Runs(RunningTask task) {
    this.task = task;
  }

  public void add(OrderedRecords records) {
    runs.add(store(records, task));
  }

  /** Moves the records to a spill, and gives them from there. */
  public static OrderedRecords spill(OrderedRecords records, RunningTask task) {
    return store(records, task).records();
  }

  private static Run store(OrderedRecords records, RunningTask task) {
    SegmentStore store = task.newSpill(1);
    long share = task.storage().budget().taskShare();
    SegmentWriter out = store.newWriter((int) Math.min(LARGEST_PAGE, share / PAGES_A_SHARE));
    for (long order = records.advance(); order != OrderedRecords.END; order = records.advance()) {
      write(order, records.record(), out, 0);
    }
    out.flush();
    return new Run(read(store, 0, task, store::free), store.largestPage());
  }

  static void write(long order, RecordView record, SegmentWriter out, int partition) {
    out.prefixNext(order);
    record.writeTo(out, partition);
  }

  static OrderedRecords read(SegmentStore store, int partition, RunningTask task, Runnable atEnd) {
    return new OrderedRecords() {
      private @Nullable StoredRecords<?> reader = new StoredRecords<>(store, partition, task);
      private RecordView record = new RecordView();

      @Override
      public long advance() {
        if (reader == null || !reader.hasNext()) {
          // The reader and the view both hold the last page, which may be large.
          reader = null;
          record = new RecordView();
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
    while (endOfMerge(0) < runs.size()) {
      List<Run> fewer = new ArrayList<>();
      for (int start = 0, end; start < runs.size(); start = end) {
        end = endOfMerge(start);
        fewer.add(store(new Merge(runs.subList(start, end)), task));
      }
      runs = fewer;
    }
    return runs.size() == 1 ? runs.get(0).records() : new Merge(runs);
  }

  /** As many runs are merged at once as have room for a page each, and at least two. */
  private int endOfMerge(int start) {
    long room = task.storage().budget().taskShare() / 3;
    int end = start;
    while (end < runs.size() && ((room -= runs.get(end).readerBytes()) >= 0 || end < start + 2)) {
      end++;
    }
    return end;
  }

  /** Merges in one more run, which is the latest and need not be spilled. */
  public OrderedRecords mergedWith(OrderedRecords last) {
    runs.add(new Run(last, 0));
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

    Merge(List<Run> runs) {
      for (Run run : runs) {
        heads.add(new Head(run.records(), heads.size()));
      }
    }

    @Override
    public long advance() {
      Head first = heads.element();
      long order = started ? first.run.advance() : first.order;
      started = true;
      if (order == END && heads.size() > 1) {
        heads.remove();
      } else if (order != first.order) {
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
