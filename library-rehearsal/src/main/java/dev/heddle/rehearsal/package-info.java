/** Shows which classes of a Spark home programs load. */
@NullMarked
package dev.heddle.rehearsal;

import org.jspecify.annotations.NullMarked;
