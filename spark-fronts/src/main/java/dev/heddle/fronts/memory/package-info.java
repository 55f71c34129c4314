/** Charges the pages of Spark's operators to the executor's memory budget. */
@NullMarked
package dev.heddle.fronts.memory;

import org.jspecify.annotations.NullMarked;
