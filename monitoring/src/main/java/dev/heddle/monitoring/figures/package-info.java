/** The driver's figures, for the sinks of metrics. */
@NullMarked
package dev.heddle.monitoring.figures;

import org.jspecify.annotations.NullMarked;
