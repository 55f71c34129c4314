/** Values shared with every executor. */
@NullMarked
package org.apache.spark.broadcast;

import org.jspecify.annotations.NullMarked;
