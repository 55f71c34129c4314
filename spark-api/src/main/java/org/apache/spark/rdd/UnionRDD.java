package org.apache.spark.rdd;

import dev.heddle.api.lineage.BuiltInRDD;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.UnionNode;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.RangeDependency;
import org.apache.spark.SparkContext;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

/** The partitions of several RDDs, one after another. */
public class UnionRDD<T> extends BuiltInRDD<T> {
  private static final long serialVersionUID = 1L;

  private transient @Nullable Seq<RDD<T>> rdds;

  public UnionRDD(SparkContext context, Seq<RDD<T>> rdds, ClassTag<T> tag) {
    super(context, List.of(), tag);
    this.rdds = rdds;
  }

  public @Nullable Seq<RDD<T>> rdds() {
    return rdds;
  }

  public void rdds_$eq(Seq<RDD<T>> given) {
    rdds = given;
  }

  private List<RDD<T>> parts() {
    return rdds == null ? List.of() : ScalaCollections.toJava(rdds);
  }

  /** Unlike the dependencies, these are known without listing any partitions. */
  @Override
  protected List<RDD<?>> nodeInputs() {
    return List.copyOf(parts());
  }

  @Override
  public Seq<Dependency<?>> getDependencies() {
    List<Dependency<?>> dependencies = new ArrayList<>();
    int start = 0;
    for (RDD<T> part : parts()) {
      dependencies.add(new RangeDependency<>(part, 0, start, part.getNumPartitions()));
      start += part.getNumPartitions();
    }
    return ScalaCollections.list(dependencies);
  }

  @Override
  public Partition[] getPartitions() {
    Partition[] partitions = super.getPartitions();
    List<RDD<T>> parts = parts();
    int index = 0;
    for (int position = 0; position < parts.size(); position++) {
      RDD<T> part = parts.get(position);
      for (int within = 0; within < part.getNumPartitions(); within++, index++) {
        partitions[index] =
            new UnionPartition<>(id(), index, part, position, within)
                .standingFor(partitions[index]);
      }
    }
    return partitions;
  }

  @Override
  public Seq<String> getPreferredLocations(Partition partition) {
    return partition instanceof UnionPartition<?> own
        ? own.preferredLocations()
        : super.getPreferredLocations(partition);
  }

  @Override
  protected Node<T> newOperator() {
    List<Node<T>> nodes = new ArrayList<>();
    parts().forEach(part -> nodes.add(part.node()));
    return new UnionNode<>(nodes);
  }

  @Override
  protected boolean isExtended() {
    return getClass() != UnionRDD.class;
  }

  @Override
  public void clearDependencies() {
    super.clearDependencies();
    rdds = null;
  }
}
