/** Listeners and their events. */
@NullMarked
package org.apache.spark.scheduler;

import org.jspecify.annotations.NullMarked;
