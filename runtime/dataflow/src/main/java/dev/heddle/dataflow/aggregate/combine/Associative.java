package dev.heddle.dataflow.aggregate.combine;

import org.apache.spark.api.java.function.Function2;

/**
 * A merge that has no effects, and whose result does not depend on how its values are bracketed,
 * apart from rounding. So no program can tell whether it runs before a shuffle or after.
 */
public interface Associative<V> extends Function2<V, V, V> {}
