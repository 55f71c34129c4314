package dev.heddle.dataflow.context;

import dev.heddle.dataflow.storage.SegmentRange;
import java.util.Arrays;
import java.util.List;

/**
 * The output of a shuffle's map stage that the driver has accepted.
 *
 * @param attemptIds by map partition, the task whose segments count
 * @param holders by map partition, the position among the executors of the one that holds it
 * @param executors each executor that holds any of it, once
 * @param bytes the size of all of it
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
