/** Spark's description of custom resources, of which Heddle hands out none. */
@NullMarked
package org.apache.spark.resource;

import org.jspecify.annotations.NullMarked;
