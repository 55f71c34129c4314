/** Ordinary Spark programs, and a runner that times them on Heddle and on a peer. */
@NullMarked
package dev.heddle.examples.benchmark;

import org.jspecify.annotations.NullMarked;
