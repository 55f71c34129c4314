/**
 * What is known of the values of Scala's library. Classes are matched by name, so that Java jobs do
 * not load them.
 */
@NullMarked
package dev.heddle.dataflow.scala;

import org.jspecify.annotations.NullMarked;
