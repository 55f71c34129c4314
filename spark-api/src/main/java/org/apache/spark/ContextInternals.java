package org.apache.spark;

/**
 * A seam. With Spark's libraries, {@code spark-fronts} replaces it with a class that gives a
 * context what those libraries need.
 */
abstract class ContextInternals {}
