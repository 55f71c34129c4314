/** Datasets, which the Java classes wrap. */
@NullMarked
package org.apache.spark.rdd;

import org.jspecify.annotations.NullMarked;
