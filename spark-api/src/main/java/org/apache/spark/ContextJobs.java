package org.apache.spark;

import dev.heddle.api.action.Approximation;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.iterator.PulledIterator;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaIterators;
import java.io.Serializable;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.apache.spark.partial.ApproximateEvaluator;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.rdd.RDD;
import scala.Function0;
import scala.Function1;
import scala.collection.immutable.Seq;
import scala.reflect.ClassTag;
import scala.runtime.BoxedUnit;

/** The methods of a {@link SparkContext} that run a program's own jobs. */
abstract class ContextJobs extends ContextFiles {
  /** The handler is told each result, with its position among the partitions given. */
  public <T, U> void runJob(
      RDD<T> rdd,
      scala.Function2<TaskContext, scala.collection.Iterator<T>, U> function,
      Seq<Object> partitions,
      scala.Function2<Object, U, BoxedUnit> handler,
      ClassTag<U> tag) {
    self()
        .application()
        .run(rdd.node(), numbers(partitions), new WithTask<>(function), handler::apply);
  }

  public <T, U> void runJob(
      RDD<T> rdd,
      scala.Function2<TaskContext, scala.collection.Iterator<T>, U> function,
      scala.Function2<Object, U, BoxedUnit> handler,
      ClassTag<U> tag) {
    runJob(rdd, function, all(rdd), handler, tag);
  }

  public <T, U> void runJob(
      RDD<T> rdd,
      Function1<scala.collection.Iterator<T>, U> function,
      scala.Function2<Object, U, BoxedUnit> handler,
      ClassTag<U> tag) {
    runJob(rdd, new WithoutTask<>(function), handler, tag);
  }

  public <T, U> Object runJob(
      RDD<T> rdd,
      scala.Function2<TaskContext, scala.collection.Iterator<T>, U> function,
      Seq<Object> partitions,
      ClassTag<U> tag) {
    return ScalaCollections.array(
        self().application().results(rdd.node(), numbers(partitions), new WithTask<>(function)),
        tag);
  }

  public <T, U> Object runJob(
      RDD<T> rdd,
      Function1<scala.collection.Iterator<T>, U> function,
      Seq<Object> partitions,
      ClassTag<U> tag) {
    return runJob(rdd, new WithoutTask<>(function), partitions, tag);
  }

  public <T, U> Object runJob(
      RDD<T> rdd,
      scala.Function2<TaskContext, scala.collection.Iterator<T>, U> function,
      ClassTag<U> tag) {
    return runJob(rdd, function, all(rdd), tag);
  }

  public <T, U> Object runJob(
      RDD<T> rdd, Function1<scala.collection.Iterator<T>, U> function, ClassTag<U> tag) {
    return runJob(rdd, function, all(rdd), tag);
  }

  public <T, U, R> SimpleFutureAction<R> submitJob(
      RDD<T> rdd,
      Function1<scala.collection.Iterator<T>, U> function,
      Seq<Object> partitions,
      scala.Function2<Object, U, BoxedUnit> handler,
      Function0<R> result) {
    PartitionAction<T, U> action = new WithTask<>(new WithoutTask<>(function));
    return new SimpleFutureAction<>(rdd, numbers(partitions), action, handler::apply, result);
  }

  public <T, U, R> PartialResult<R> runApproximateJob(
      RDD<T> rdd,
      scala.Function2<TaskContext, scala.collection.Iterator<T>, U> function,
      ApproximateEvaluator<U, R> evaluator,
      long timeout) {
    return Approximation.await(rdd, new WithTask<>(function), timeout, evaluator);
  }

  private static Seq<Object> all(RDD<?> rdd) {
    return ScalaCollections.list(IntStream.range(0, rdd.getNumPartitions()).boxed().toList());
  }

  static int[] numbers(Seq<Object> partitions) {
    return ScalaCollections.toJava(partitions).stream()
        .mapToInt(number -> (Integer) number)
        .toArray();
  }

  record WithTask<T, U>(scala.Function2<TaskContext, scala.collection.Iterator<T>, U> function)
      implements PartitionAction<T, U> {
    @Override
    public U apply(Iterator<T> records, RunningTask task) {
      return function.apply(task, ScalaIterators.toScala(PulledIterator.of(records)));
    }
  }

  record WithoutTask<T, U>(Function1<scala.collection.Iterator<T>, U> function)
      implements scala.Function2<TaskContext, scala.collection.Iterator<T>, U>, Serializable {
    @Override
    public U apply(TaskContext task, scala.collection.Iterator<T> records) {
      return function.apply(records);
    }
  }
}
