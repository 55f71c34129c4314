package org.apache.spark;

/** A seam: beside a Spark home, it gives a process what Spark's libraries ask of one. */
abstract class EnvInternals {}
