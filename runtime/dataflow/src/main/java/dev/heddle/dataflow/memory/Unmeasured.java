package dev.heddle.dataflow.memory;

/** An object that {@link SizeEstimator} skips, since it is charged separately or not at all. */
public interface Unmeasured {}
