package dev.heddle.dataflow.aggregate;

import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.memory.TaskMemory;
import java.util.function.Consumer;
import org.apache.spark.api.java.function.Function2;

/** A merge of combiners that grow with their input, and so may be too large to handle whole. */
interface Divisible<C> extends Function2<C, C, C> {
  /** Gives combiners of modest size that merge into this one. */
  void divide(C combiner, Consumer<C> pieces);

  /** Gives an equal combiner that holds next to nothing on the heap. */
  C offload(C combiner, RunningTask task);

  /** Undoes {@link #offload} as far as memory allows, adding what that takes to the reservation. */
  C restore(C combiner, TaskMemory.Reservation memory);
}
