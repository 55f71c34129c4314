/** Spark's sinks, for a JVM without Spark's libraries. */
@NullMarked
package org.apache.spark.metrics.sink;

import org.jspecify.annotations.NullMarked;
