/** Runs the tasks that the driver sends, the same way in every mode. */
@NullMarked
package dev.heddle.executor.task;

import org.jspecify.annotations.NullMarked;
