/** Lists what a jar needs of Spark and Scala that Heddle lacks. */
@NullMarked
package dev.heddle.yarn.check;

import org.jspecify.annotations.NullMarked;
