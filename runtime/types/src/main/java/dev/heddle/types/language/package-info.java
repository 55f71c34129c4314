/** Ways round the compiler's checks that Spark's API makes necessary. */
@NullMarked
package dev.heddle.types.language;

import org.jspecify.annotations.NullMarked;
