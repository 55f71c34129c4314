package dev.heddle.scheduler.model;

import java.util.List;

/**
 * A shuffle's output, as it was when a job that only ran its map stage ended.
 *
 * @param maps by map partition
 * @param hosts by map partition, where its output lay
 */
public record ShuffleStatistics(
    long records, long[] bytesByReducer, List<MapSizes> maps, List<String> hosts) {}
