package dev.heddle.dataflow.aggregate.group;

import dev.heddle.dataflow.aggregate.table.OrderedRecords;
import dev.heddle.dataflow.aggregate.table.Runs;
import dev.heddle.dataflow.context.RecordBuffer;
import dev.heddle.dataflow.context.RecordView;
import dev.heddle.dataflow.context.RunningTask;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * As many pairs as fit in memory, each in a numbered group. A group's number is its key's number ×
 * inputs + the slot of its input.
 */
final class GroupBuffer {
  /** An address, its copy while the pairs are put in order, and the number of the group. */
  private static final int BYTES_A_RECORD = 28;

  private final int inputs;
  private final RunningTask task;
  private final RecordBuffer records;
  private int[] groupOf = new int[64];

  GroupBuffer(int inputs, RunningTask task) {
    this.inputs = inputs;
    this.task = task;
    this.records = new RecordBuffer(task);
  }

  /** Always takes the pair. False means that the buffer has outgrown its memory. */
  boolean add(int key, int slot, RecordView pair) {
    int rank = records.size();
    if (rank == groupOf.length) {
      groupOf = Arrays.copyOf(groupOf, 2 * rank);
    }
    groupOf[rank] = key * inputs + slot;
    return records.add(pair, BYTES_A_RECORD);
  }

  /**
   * Gives the pairs by group, and within a group as they came. Nothing may be added afterwards.
   *
   * @param firstOrders for each of the keys, the order of its first group
   */
  OrderedRecords arranged(int keys, long[] firstOrders) {
    int[] ends = new int[keys * inputs];
    for (int rank = 0; rank < records.size(); rank++) {
      ends[groupOf[rank]]++;
    }
    for (int group = 0, start = 0; group < ends.length; group++) {
      int count = ends[group];
      ends[group] = start;
      start += count;
    }
    long[] addresses = records.addresses();
    long[] arrived = Arrays.copyOf(addresses, records.size());
    for (int rank = 0; rank < arrived.length; rank++) {
      addresses[ends[groupOf[rank]]++] = arrived[rank];
    }
    groupOf = new int[0];
    return new Arranged(ends, firstOrders);
  }

  private final class Arranged implements OrderedRecords {
    private final int[] ends;
    private final long[] firstOrders;
    private int rank = -1;
    private int key;
    private int slot;
    private @Nullable OrderedRecords spilled;

    Arranged(int[] ends, long[] firstOrders) {
      this.ends = ends;
      this.firstOrders = firstOrders;
    }

    @Override
    public long advance() {
      if (spilled != null) {
        return spilled.advance();
      }
      if (++rank >= records.size()) {
        records.release();
        return END;
      }
      while (rank == ends[key * inputs + slot]) {
        if (++slot == inputs) {
          slot = 0;
          key++;
        }
      }
      return firstOrders[key] + slot;
    }

    @Override
    public RecordView record() {
      return spilled == null ? records.visit(rank) : spilled.record();
    }

    @Override
    public void vacate() {
      if (spilled == null && rank < records.size()) {
        rank--;
        spilled = Runs.spill(this, task);
        spilled.advance();
      }
    }
  }
}
