/**
 * Brings equal keys together. Keys come out in the order in which they first came, and a key's
 * values in the order in which they came, whatever is spilled.
 */
@NullMarked
package dev.heddle.dataflow.aggregate;

import org.jspecify.annotations.NullMarked;
