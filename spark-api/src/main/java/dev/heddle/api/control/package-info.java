/** The methods of a context that steer its jobs and executors, or tell of them. */
@NullMarked
package dev.heddle.api.control;

import org.jspecify.annotations.NullMarked;
