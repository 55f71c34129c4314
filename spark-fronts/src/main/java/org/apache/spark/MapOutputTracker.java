package org.apache.spark;

/** The type under which SQL finds the {@link MapOutputTrackerMaster}. */
public abstract class MapOutputTracker {}
