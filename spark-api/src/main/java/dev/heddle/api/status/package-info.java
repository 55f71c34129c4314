/** Turns the driver's events into what Spark's listeners and status tracker show. */
@NullMarked
package dev.heddle.api.status;

import org.jspecify.annotations.NullMarked;
