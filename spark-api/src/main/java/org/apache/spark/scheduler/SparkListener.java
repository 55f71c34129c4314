package org.apache.spark.scheduler;

/** A listener that ignores the events whose methods are not overridden. */
public abstract class SparkListener implements SparkListenerInterface {}
