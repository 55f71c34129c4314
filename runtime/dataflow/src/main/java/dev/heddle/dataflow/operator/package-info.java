/** The nodes of transformations, and the builders of those that shuffle. */
@NullMarked
package dev.heddle.dataflow.operator;

import org.jspecify.annotations.NullMarked;
