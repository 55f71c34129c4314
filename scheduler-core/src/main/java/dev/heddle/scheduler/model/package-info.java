/** What goes into the schedulers and what comes out. Times are nanoseconds. */
@NullMarked
package dev.heddle.scheduler.model;

import org.jspecify.annotations.NullMarked;
