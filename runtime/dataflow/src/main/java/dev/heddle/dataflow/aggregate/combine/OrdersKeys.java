package dev.heddle.dataflow.aggregate.combine;

import java.util.function.IntFunction;

/** A merge whose caller depends on the keys coming out in another order than they arrived in. */
public interface OrdersKeys {
  /** Takes the keys by their numbers of arrival, and gives those numbers in the order of output. */
  int[] order(int count, IntFunction<Object> keys, boolean beforeShuffle);
}
