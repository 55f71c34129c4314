/** Variables that the driver shares with tasks: broadcasts and accumulators. */
@NullMarked
package dev.heddle.dataflow.shared;

import org.jspecify.annotations.NullMarked;
