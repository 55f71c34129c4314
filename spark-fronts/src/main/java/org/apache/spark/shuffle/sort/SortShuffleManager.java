package org.apache.spark.shuffle.sort;

import org.apache.spark.shuffle.BlockingShuffleManager;

/** Heddle's manager. SQL copies each row before a shuffle unless the manager has this name. */
public class SortShuffleManager implements BlockingShuffleManager {}
