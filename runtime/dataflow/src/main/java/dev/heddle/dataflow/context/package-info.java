/** A running task, as its operators see it. */
@NullMarked
package dev.heddle.dataflow.context;

import org.jspecify.annotations.NullMarked;
