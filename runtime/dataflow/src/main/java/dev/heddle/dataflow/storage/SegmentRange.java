package dev.heddle.dataflow.storage;

/** The segments that a range of producers wrote to a range of partitions. Ends are exclusive. */
public record SegmentRange(
    int firstPartition, int endPartition, int firstProducer, int endProducer) {
  /** One partition, from all producers. */
  public static SegmentRange of(int partition) {
    return new SegmentRange(partition, partition + 1, 0, Integer.MAX_VALUE);
  }

  public int partitions() {
    return endPartition - firstPartition;
  }

  public boolean includesProducer(int producer) {
    return producer >= firstProducer && producer < endProducer;
  }
}
