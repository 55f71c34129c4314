/** Reports a process's figures to the sinks that Spark's metrics settings name. */
@NullMarked
package dev.heddle.metrics;

import org.jspecify.annotations.NullMarked;
