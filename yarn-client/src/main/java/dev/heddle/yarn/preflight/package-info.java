/** Chooses, before anything runs, a job's engine and what it borrows from the Spark home. */
@NullMarked
package dev.heddle.yarn.preflight;

import org.jspecify.annotations.NullMarked;
