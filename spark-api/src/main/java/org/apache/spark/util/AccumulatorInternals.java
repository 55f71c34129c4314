package org.apache.spark.util;

/** A seam: beside a Spark home, it gives an accumulator what Spark's libraries ask of one. */
public abstract class AccumulatorInternals {}
