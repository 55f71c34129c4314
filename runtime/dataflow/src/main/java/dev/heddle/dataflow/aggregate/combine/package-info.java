/** Folds the values of each key into one combiner. */
@NullMarked
package dev.heddle.dataflow.aggregate.combine;

import org.jspecify.annotations.NullMarked;
