/** What an RDD of the program's own needs to read a shuffle. */
@NullMarked
package org.apache.spark.shuffle;

import org.jspecify.annotations.NullMarked;
