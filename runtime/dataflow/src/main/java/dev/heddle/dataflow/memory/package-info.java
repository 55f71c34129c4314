/** The executor's one memory budget, and the estimates that are charged to it. */
@NullMarked
package dev.heddle.dataflow.memory;

import org.jspecify.annotations.NullMarked;
