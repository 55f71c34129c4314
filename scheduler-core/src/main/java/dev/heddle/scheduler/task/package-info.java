/** Places the tasks of running stages on executors. */
@NullMarked
package dev.heddle.scheduler.task;

import org.jspecify.annotations.NullMarked;
