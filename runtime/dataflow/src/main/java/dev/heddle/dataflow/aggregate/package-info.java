/** Brings equal keys together, in memory or through spills. */
@NullMarked
package dev.heddle.dataflow.aggregate;

import org.jspecify.annotations.NullMarked;
