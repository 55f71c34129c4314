/** The shapes of users' closures. */
@NullMarked
package org.apache.spark.api.java.function;

import org.jspecify.annotations.NullMarked;
