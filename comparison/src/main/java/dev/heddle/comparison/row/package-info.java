/** One form for the rows of every format, and the tolerance between two rows. */
@NullMarked
package dev.heddle.comparison.row;

import org.jspecify.annotations.NullMarked;
