package dev.heddle.dataflow.context;

import java.util.List;

/**
 * The output of a shuffle's map stage that the driver has accepted.
 *
 * @param attemptIds by map partition, the task whose segments count
 * @param executors each executor that holds any of it, once
 * @param bytes the size of all of it
 */
public record MapOutputs(long[] attemptIds, List<String> executors, long bytes) {}
