package dev.heddle.dataflow.context;

import dev.heddle.dataflow.storage.SegmentRange;
import java.util.Arrays;
import java.util.List;

/**
 * The output of a shuffle's map stage that the driver has accepted.
 *
 * @param attemptIds by map partition, the task attempt whose segments count
 * @param holders by map partition, the index in {@code executors} of its holder
 * @param executors the distinct executors that hold any of the output
 * @param bytes the size of the whole output
 */
public record MapOutputs(long[] attemptIds, int[] holders, List<String> executors, long bytes) {
  /** The executors that hold output of the range's producers. */
  public List<String> holdersOf(SegmentRange range) {
    if (range.firstProducer() == 0 && range.endProducer() >= holders.length) {
      return executors;
    }
    return Arrays.stream(
            holders, range.firstProducer(), Math.min(range.endProducer(), holders.length))
        .distinct()
        .mapToObj(executors::get)
        .toList();
  }
}
