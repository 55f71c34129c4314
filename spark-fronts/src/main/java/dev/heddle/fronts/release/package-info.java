/** What only one release of Spark has. No other release may load its class. */
@NullMarked
package dev.heddle.fronts.release;

import org.jspecify.annotations.NullMarked;
