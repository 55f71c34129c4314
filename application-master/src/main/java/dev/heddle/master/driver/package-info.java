/** The driver: turns lineage into stages, runs the schedulers and serves executors. */
@NullMarked
package dev.heddle.master.driver;

import org.jspecify.annotations.NullMarked;
