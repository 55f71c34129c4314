/** Reads files of each format as rows. */
@NullMarked
package dev.heddle.comparison.format;

import org.jspecify.annotations.NullMarked;
