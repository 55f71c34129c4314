/** The operators that need no shuffle. */
@NullMarked
package dev.heddle.dataflow.operator;

import org.jspecify.annotations.NullMarked;
