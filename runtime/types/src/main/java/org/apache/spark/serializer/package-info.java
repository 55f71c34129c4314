/** Hooks into record serialization. */
@NullMarked
package org.apache.spark.serializer;

import org.jspecify.annotations.NullMarked;
