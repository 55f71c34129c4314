/** How a program adds metrics of its own. */
@NullMarked
package org.apache.spark.metrics;

import org.jspecify.annotations.NullMarked;
