/** Writes event logs in the format that Spark's History Server reads. */
@NullMarked
package dev.heddle.monitoring.history;

import org.jspecify.annotations.NullMarked;
