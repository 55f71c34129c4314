/** Submits applications to YARN, and starts the driver for each mode. */
@NullMarked
package dev.heddle.yarn;

import org.jspecify.annotations.NullMarked;
