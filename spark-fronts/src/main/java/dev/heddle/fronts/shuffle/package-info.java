/** Shuffles Spark SQL's rows, in the sizes that Spark's shuffle would give them. */
@NullMarked
package dev.heddle.fronts.shuffle;

import org.jspecify.annotations.NullMarked;
