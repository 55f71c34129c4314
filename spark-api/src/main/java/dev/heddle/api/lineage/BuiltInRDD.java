package dev.heddle.api.lineage;

import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.Reads;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaIterators;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;

/** An RDD that the engine's own operators compute. Tasks are sent those, and not the RDD. */
public abstract class BuiltInRDD<T> extends RDD<T> {
  private static final long serialVersionUID = 1L;

  private volatile @Nullable Node<T> operator;

  protected BuiltInRDD(SparkContext context, List<Dependency<?>> dependencies, ClassTag<T> tag) {
    super(context, ScalaCollections.list(dependencies), tag);
  }

  /** For an RDD that only the engine sees, and that has no id of its own. */
  BuiltInRDD(RDD<T> like, Node<T> node) {
    super(like, node);
    this.operator = node;
  }

  /** Is called once, when the nodes of the {@link #nodeInputs} exist. */
  protected abstract Node<T> newOperator();

  /** Whether the program has extended the class, and so may have changed what it computes. */
  protected boolean isExtended() {
    return false;
  }

  private Node<T> operator() {
    Node<T> made = operator;
    if (made != null) {
      return made;
    }
    makeInputNodes();
    synchronized (stateLock()) {
      made = operator;
      if (made == null) {
        made = newOperator();
        operator = made;
      }
      return made;
    }
  }

  @Override
  protected final Node<T> newNode() {
    return isExtended() ? ProgramNode.of(this, operator()) : operator();
  }

  @Override
  protected final boolean computesItself() {
    return isExtended();
  }

  @Override
  public scala.collection.Iterator<T> compute(Partition partition, TaskContext task) {
    return ScalaIterators.toScala(open(operator(), partition, task));
  }

  @Override
  public Partition[] getPartitions() {
    return NodePartition.allOf(operator());
  }

  @Override
  public Option<Partitioner> partitioner() {
    return Option.apply(operator().partitioner());
  }

  @Override
  public Seq<String> getPreferredLocations(Partition partition) {
    return ScalaCollections.list(nearestHosts(operator(), partition.index()));
  }

  /** The hosts of the nearest source that has any. */
  public static List<String> nearestHosts(Node<?> last, int partition) {
    List<String> found = new ArrayList<>();
    new Reads(last)
        .visit(
            partition,
            (node, index, split, hosts) -> {
              if (found.isEmpty()) {
                found.addAll(hosts);
              }
            });
    return found;
  }
}
