package dev.heddle.dataflow.memory;

/** Has its own account with the budget, or none, so {@link SizeEstimator} does not look inside. */
public interface Unmeasured {}
