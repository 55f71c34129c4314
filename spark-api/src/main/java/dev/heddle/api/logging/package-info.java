/** Gives Heddle's own classes the logging methods that Spark's have. */
@NullMarked
package dev.heddle.api.logging;

import org.jspecify.annotations.NullMarked;
