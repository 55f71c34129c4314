package org.apache.spark;

/** A seam: beside a Spark home, it gives a context what Spark's libraries ask of one. */
abstract class ContextInternals {}
