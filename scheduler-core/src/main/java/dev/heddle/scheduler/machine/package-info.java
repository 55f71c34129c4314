/** The schedulers assembled into one state machine: events in, commands out. */
@NullMarked
package dev.heddle.scheduler.machine;

import org.jspecify.annotations.NullMarked;
