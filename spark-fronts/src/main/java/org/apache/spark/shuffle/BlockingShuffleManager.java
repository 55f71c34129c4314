package org.apache.spark.shuffle;

/** A manager whose readers start once the maps have ended. */
public interface BlockingShuffleManager extends ShuffleManager {}
