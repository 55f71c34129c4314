/** The job that compares what a run on Spark and a run on Heddle wrote. */
@NullMarked
package dev.heddle.comparison;

import org.jspecify.annotations.NullMarked;
