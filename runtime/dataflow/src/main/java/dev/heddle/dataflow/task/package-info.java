/** The dataflow as the driver and the executor use it: plan a stage, run a task, serve a block. */
@NullMarked
package dev.heddle.dataflow.task;

import org.jspecify.annotations.NullMarked;
