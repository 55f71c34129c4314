/** The part of Spark's internals that programs mix into their own classes. */
@NullMarked
package org.apache.spark.internal;

import org.jspecify.annotations.NullMarked;
