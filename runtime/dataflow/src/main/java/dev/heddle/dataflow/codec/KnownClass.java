package dev.heddle.dataflow.codec;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/**
 * All that the codec works out about a class, once.
 *
 * @param id a hash of the name, so that bytes mean the same in every JVM
 * @param layout null if only a JDK object stream can write the class
 */
record KnownClass(
    Class<?> type, long id, byte tag, @Nullable Layout layout, @Nullable Method writeReplace) {}
