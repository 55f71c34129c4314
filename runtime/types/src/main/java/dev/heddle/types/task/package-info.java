/** What the engine and Spark's classes exchange about a task: its figures and its accumulators. */
@NullMarked
package dev.heddle.types.task;

import org.jspecify.annotations.NullMarked;
