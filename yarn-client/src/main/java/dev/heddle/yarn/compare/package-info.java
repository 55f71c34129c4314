/** Runs a job on Spark and on Heddle, and has the outputs compared. */
@NullMarked
package dev.heddle.yarn.compare;

import org.jspecify.annotations.NullMarked;
