/** Small programs that run on Heddle and on Spark alike. */
@NullMarked
package dev.heddle.examples;

import org.jspecify.annotations.NullMarked;
