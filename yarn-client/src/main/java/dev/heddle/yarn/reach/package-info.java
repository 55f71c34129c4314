/** Finds the code that a job can run, by reading its classes. */
@NullMarked
package dev.heddle.yarn.reach;

import org.jspecify.annotations.NullMarked;
