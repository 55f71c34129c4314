/** Spark's sources of metrics, for a JVM without Spark's libraries. */
@NullMarked
package org.apache.spark.metrics.source;

import org.jspecify.annotations.NullMarked;
