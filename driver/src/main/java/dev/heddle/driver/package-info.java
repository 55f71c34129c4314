/** The driver: turns lineage into stages, runs the schedulers and serves executors. */
@NullMarked
package dev.heddle.driver;

import org.jspecify.annotations.NullMarked;
