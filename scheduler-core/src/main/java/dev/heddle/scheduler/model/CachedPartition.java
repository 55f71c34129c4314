package dev.heddle.scheduler.model;

/** Names one partition of a persisted dataset. */
public record CachedPartition(int datasetId, int partition) {}
