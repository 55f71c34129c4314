/** Accumulators and task listeners. */
@NullMarked
package org.apache.spark.util;

import org.jspecify.annotations.NullMarked;
