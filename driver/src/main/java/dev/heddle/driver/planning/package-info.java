/** Turns settings and lineage into the scheduler's input, on the program's own threads. */
@NullMarked
package dev.heddle.driver.planning;

import org.jspecify.annotations.NullMarked;
