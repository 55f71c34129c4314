/** The executors and their slots, as the schedulers know them. */
@NullMarked
package dev.heddle.scheduler.cluster;

import org.jspecify.annotations.NullMarked;
