/**
 * What is known of the values of Scala's library. It goes by their names, so Java jobs load none.
 */
@NullMarked
package dev.heddle.dataflow.scala;

import org.jspecify.annotations.NullMarked;
