/** SparkSession, as a way to reach RDDs. There is no SQL. */
@NullMarked
package org.apache.spark.sql;

import org.jspecify.annotations.NullMarked;
