/** Random samples. For the same seed and input they hold the same rows as Spark's. */
@NullMarked
package dev.heddle.dataflow.sampling;

import org.jspecify.annotations.NullMarked;
