package dev.heddle.dataflow.lineage;

/**
 * What one map task wrote.
 *
 * @param checksum a {@code RecordChecksum}
 * @param bytesByReducer may be empty unless the shuffle is measured
 */
public record MapOutput(
    long records, long bytes, long writeNanos, long checksum, long[] bytesByReducer) {}
