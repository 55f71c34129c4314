package dev.heddle.dataflow.aggregate.group;

import dev.heddle.dataflow.aggregate.table.OrderedRecords;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.shuffle.PlacementCheck;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import scala.Tuple2;

/** For each key, its values in each of some parents, which are pairs that are partitioned alike. */
public final class GroupNode<K> extends Node<Tuple2<K, List<Iterable<Object>>>> {
  private static final long serialVersionUID = 1L;

  private final Partitioner placement;
  private final int keyedInputs;
  private final boolean streamsFirst;

  /**
   * @param keyedInputs a key is sure of a row only if one of this many leading parents has it
   * @param streamsFirst whether the first parent's values can be read only once, before the next
   *     row
   */
  public GroupNode(
      Partitioner placement, int keyedInputs, boolean streamsFirst, Node<?>... parents) {
    super(placement, parents);
    this.placement = placement;
    this.keyedInputs = keyedInputs;
    this.streamsFirst = streamsFirst;
  }

  @Override
  protected Iterator<Tuple2<K, List<Iterable<Object>>>> compute(int partition, RunningTask task)
      throws Exception {
    List<Iterator<?>> inputs = new ArrayList<>();
    for (int input = 0; input < parentCount(); input++) {
      inputs.add(parent(input).iterator(partition, task));
    }
    PlacementCheck check = new PlacementCheck(placement, partition, task);
    Grouping grouping = new Grouping(inputs.size(), keyedInputs, check, task, 0);
    grouping.addAll(inputs);
    OrderedRecords pairs = grouping.finish();
    check.confirm();
    return new Groups<>(pairs, inputs.size(), streamsFirst, task);
  }
}
