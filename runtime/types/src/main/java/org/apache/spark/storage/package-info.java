/** How datasets are cached. */
@NullMarked
package org.apache.spark.storage;

import org.jspecify.annotations.NullMarked;
