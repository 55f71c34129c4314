/** Turns the driver's events into what Spark's listeners hear. */
@NullMarked
package dev.heddle.api.status;

import org.jspecify.annotations.NullMarked;
