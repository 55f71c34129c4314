package dev.heddle.api.lineage;

import dev.heddle.dataflow.lineage.Node;
import dev.heddle.types.bridge.ScalaCollections;
import java.util.List;
import java.util.Objects;
import org.apache.spark.Partition;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/**
 * A built-in RDD whose class is private in Spark. The subclasses have Spark's names, since programs
 * print them.
 */
public abstract class Step<T> extends BuiltInRDD<T> {
  private static final long serialVersionUID = 1L;

  private transient @Nullable Recipe<T> recipe;

  Step(Recipe<T> recipe) {
    super(recipe.context(), recipe.dependencies(), recipe.tag());
    this.recipe = recipe;
  }

  @Override
  protected final List<RDD<?>> nodeInputs() {
    Recipe<T> remaining = recipe;
    return remaining == null ? List.of() : remaining.inputs();
  }

  /** Lets go of the recipe, so that a checkpoint can free the lineage that it holds. */
  @Override
  protected final Node<T> newOperator() {
    Node<T> made = Objects.requireNonNull(recipe).operator().get();
    recipe = null;
    return made;
  }

  /** As on Spark, it reuses the partition objects of a program's own RDD that lies behind it. */
  public static final class MapPartitionsRDD<T> extends Step<T> {
    public MapPartitionsRDD(Recipe<T> recipe) {
      super(recipe);
    }

    @Override
    public Partition[] getPartitions() {
      Node<?> source = NodePartition.sourceOf(node());
      return source instanceof ProgramNode && source.owner() instanceof RDD<?> own
          ? own.partitions()
          : super.getPartitions();
    }

    @Override
    public Seq<String> getPreferredLocations(Partition partition) {
      return ScalaCollections.list(List.of());
    }
  }

  public static final class ParallelCollectionRDD<T> extends Step<T> {
    public ParallelCollectionRDD(Recipe<T> recipe) {
      super(recipe);
    }
  }

  public static final class EmptyRDD<T> extends Step<T> {
    public EmptyRDD(Recipe<T> recipe) {
      super(recipe);
    }
  }

  public static final class PartitionwiseSampledRDD<T> extends Step<T> {
    public PartitionwiseSampledRDD(Recipe<T> recipe) {
      super(recipe);
    }
  }

  public static final class PipedRDD<T> extends Step<T> {
    public PipedRDD(Recipe<T> recipe) {
      super(recipe);
    }
  }

  public static final class CartesianRDD<T> extends Step<T> {
    public CartesianRDD(Recipe<T> recipe) {
      super(recipe);
    }
  }

  public static final class CoalescedRDD<T> extends Step<T> {
    public CoalescedRDD(Recipe<T> recipe) {
      super(recipe);
    }
  }

  public static final class ZippedPartitionsRDD2<T> extends Step<T> {
    public ZippedPartitionsRDD2(Recipe<T> recipe) {
      super(recipe);
    }
  }

  public static final class ZippedPartitionsRDD3<T> extends Step<T> {
    public ZippedPartitionsRDD3(Recipe<T> recipe) {
      super(recipe);
    }
  }

  public static final class ZippedPartitionsRDD4<T> extends Step<T> {
    public ZippedPartitionsRDD4(Recipe<T> recipe) {
      super(recipe);
    }
  }

  public static final class ZippedWithIndexRDD<T> extends Step<T> {
    public ZippedWithIndexRDD(Recipe<T> recipe) {
      super(recipe);
    }
  }

  public static final class PartitionerAwareUnionRDD<T> extends Step<T> {
    public PartitionerAwareUnionRDD(Recipe<T> recipe) {
      super(recipe);
    }
  }

  public static final class SubtractedRDD<T> extends Step<T> {
    public SubtractedRDD(Recipe<T> recipe) {
      super(recipe);
    }
  }

  public static final class WholeTextFileRDD<T> extends Step<T> {
    public WholeTextFileRDD(Recipe<T> recipe) {
      super(recipe);
    }
  }

  public static final class BinaryFileRDD<T> extends Step<T> {
    public BinaryFileRDD(Recipe<T> recipe) {
      super(recipe);
    }
  }

  public static final class ReliableCheckpointRDD<T> extends Step<T> {
    public ReliableCheckpointRDD(Recipe<T> recipe) {
      super(recipe);
    }
  }

  public static final class LocalCheckpointRDD<T> extends Step<T> {
    public LocalCheckpointRDD(Recipe<T> recipe) {
      super(recipe);
    }
  }
}
