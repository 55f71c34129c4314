/** Lazy iterators from which operators are built. */
@NullMarked
package dev.heddle.dataflow.iterator;

import org.jspecify.annotations.NullMarked;
