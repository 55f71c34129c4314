package org.apache.spark.util;

/**
 * A seam. With Spark's libraries, {@code spark-fronts} replaces it with a class that gives an
 * accumulator what those libraries need.
 */
public abstract class AccumulatorInternals {}
