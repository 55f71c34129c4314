/** Gathers the values of each key, from one input or several. */
@NullMarked
package dev.heddle.dataflow.aggregate.group;

import org.jspecify.annotations.NullMarked;
