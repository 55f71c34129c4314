/** Spark's Java API. */
@NullMarked
package org.apache.spark.api.java;

import org.jspecify.annotations.NullMarked;
