package org.apache.spark.util;

import dev.heddle.dataflow.hadoop.DirectLocalFileSystem;

/** Heddle's local file system, in a package that the class loader of Hive's client can see. */
public final class HeddleLocalFileSystem extends DirectLocalFileSystem {}
