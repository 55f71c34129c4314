/** The collections that Spark hands to Scala programs. */
@NullMarked
package org.apache.spark.util.collection;

import org.jspecify.annotations.NullMarked;
