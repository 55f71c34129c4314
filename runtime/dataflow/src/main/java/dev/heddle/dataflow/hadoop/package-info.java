/** Reads and writes through Hadoop's file systems and formats. */
@NullMarked
package dev.heddle.dataflow.hadoop;

import org.jspecify.annotations.NullMarked;
