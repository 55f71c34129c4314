/** Folds events into aggregates of bounded size, and draws findings from them. */
@NullMarked
package dev.heddle.monitoring.state;

import org.jspecify.annotations.NullMarked;
