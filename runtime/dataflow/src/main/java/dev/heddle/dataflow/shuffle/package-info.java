/** Moves records between stages. */
@NullMarked
package dev.heddle.dataflow.shuffle;

import org.jspecify.annotations.NullMarked;
