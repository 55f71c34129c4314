/** Shuffles records as streams of bytes that another serializer writes, in compressed blocks. */
@NullMarked
package dev.heddle.dataflow.stream;

import org.jspecify.annotations.NullMarked;
