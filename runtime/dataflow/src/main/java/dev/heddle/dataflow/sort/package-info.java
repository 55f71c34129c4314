/** Sorts serialized records by key. */
@NullMarked
package dev.heddle.dataflow.sort;

import org.jspecify.annotations.NullMarked;
