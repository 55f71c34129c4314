package dev.heddle.dataflow.aggregate.combine;

import java.util.function.IntFunction;

/** A merge whose caller leans on another order of keys than that of their arrival. */
public interface OrdersKeys {
  /** Takes the keys as they came, and gives their numbers in the order in which they must go. */
  int[] order(int count, IntFunction<Object> keys, boolean beforeShuffle);
}
