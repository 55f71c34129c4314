/** The bridge for the union of pairs. See {@link dev.heddle.api.union}. */
@NullMarked
package dev.heddle.api.union.pairs;

import org.jspecify.annotations.NullMarked;
