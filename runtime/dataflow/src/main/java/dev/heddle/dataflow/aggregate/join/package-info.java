/** Makes the rows of a join from the groups of its two sides. */
@NullMarked
package dev.heddle.dataflow.aggregate.join;

import org.jspecify.annotations.NullMarked;
