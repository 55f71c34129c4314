/** Calls that only one release of Spark supports. No other release may load their class. */
@NullMarked
package dev.heddle.fronts.release;

import org.jspecify.annotations.NullMarked;
