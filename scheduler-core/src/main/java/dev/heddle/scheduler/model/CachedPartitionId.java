package dev.heddle.scheduler.model;

/** Names one partition of a persisted dataset. */
public record CachedPartitionId(int datasetId, int partition) {}
