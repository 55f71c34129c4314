/** What listeners learn of the work that tasks did. */
@NullMarked
package org.apache.spark.executor;

import org.jspecify.annotations.NullMarked;
