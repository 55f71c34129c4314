/** Runs the stages of jobs in order, and repairs what faults destroy. */
@NullMarked
package dev.heddle.scheduler.dag;

import org.jspecify.annotations.NullMarked;
