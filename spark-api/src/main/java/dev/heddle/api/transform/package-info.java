/** Transformations: they check arguments, choose partitioners and name operators. */
@NullMarked
package dev.heddle.api.transform;

import org.jspecify.annotations.NullMarked;
