/** Turns records and closures into bytes and back, with the meaning of JDK serialization. */
@NullMarked
package dev.heddle.dataflow.codec;

import org.jspecify.annotations.NullMarked;
