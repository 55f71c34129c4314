package dev.heddle.api.lineage;

import com.google.common.base.Suppliers;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.CoalesceNode;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.NarrowDependency;
import org.apache.spark.rdd.RDD;
import scala.collection.immutable.Seq;

/** The dependency of an RDD whose partitions are each some of its parent's. */
public class Bundles<T> extends NarrowDependency<T> {
  private static final long serialVersionUID = 1L;

  private final transient Supplier<List<CoalesceNode.Bundle>> bundles;

  /** The plan is called once, when the partitions are first needed. */
  public Bundles(RDD<T> parent, Supplier<List<CoalesceNode.Bundle>> plan) {
    super(parent);
    this.bundles = Suppliers.memoize(plan::get);
  }

  @Override
  public Seq<Object> getParents(int partition) {
    return ScalaCollections.list(
        IntStream.of(bundles.get().get(partition).partitions()).boxed().toList());
  }

  public Node<T> newOperator() {
    return new CoalesceNode<>(rdd().node(), bundles);
  }
}
