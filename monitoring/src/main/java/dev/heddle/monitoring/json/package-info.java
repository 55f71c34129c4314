/** The JSON that the event log and the UI are written in. */
@NullMarked
package dev.heddle.monitoring.json;

import org.jspecify.annotations.NullMarked;
