/** Random samples, which take both actions and transformations. */
@NullMarked
package dev.heddle.api.sampling;

import org.jspecify.annotations.NullMarked;
