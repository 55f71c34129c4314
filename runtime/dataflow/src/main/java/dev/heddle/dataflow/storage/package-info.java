/** Serialized records, by partition, in memory or on the local disks. */
@NullMarked
package dev.heddle.dataflow.storage;

import org.jspecify.annotations.NullMarked;
