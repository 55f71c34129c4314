package dev.heddle.api.action;

import dev.heddle.api.context.Application;
import dev.heddle.dataflow.action.Collect;
import dev.heddle.dataflow.action.Count;
import dev.heddle.dataflow.action.Take;
import dev.heddle.dataflow.action.Visit;
import dev.heddle.dataflow.context.RunningTask;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.types.bridge.ScalaCollections;
import dev.heddle.types.bridge.ScalaIterators;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.spark.ComplexFutureAction;
import org.apache.spark.FutureAction;
import org.apache.spark.JobSubmitter;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.VoidFunction;
import org.apache.spark.rdd.RDD;
import scala.Function1;
import scala.concurrent.ExecutionContext;
import scala.concurrent.Future;
import scala.concurrent.Future$;
import scala.runtime.BoxedUnit;

/** The asynchronous actions. A last argument gives records the form that the program wants. */
public final class Futures {
  private Futures() {}

  public static <T> FutureAction<Long> count(RDD<T> input) {
    return submit(input, new Count<>(), counts -> counts.stream().mapToLong(count -> count).sum());
  }

  public static <T, R> FutureAction<R> collect(RDD<T> input, Function<List<T>, R> shown) {
    return submit(input, new Collect<>(), parts -> shown.apply(Retrieval.joined(parts)));
  }

  public static <T> FutureAction<BoxedUnit> foreach(RDD<T> input, VoidFunction<T> function) {
    return submit(
        input, new Visit.Each<>(input.application().checked(function)), done -> BoxedUnit.UNIT);
  }

  public static <T> FutureAction<BoxedUnit> foreachPartition(
      RDD<T> input, VoidFunction<Iterator<T>> function) {
    return submit(
        input, new Visit.Whole<>(input.application().checked(function)), done -> BoxedUnit.UNIT);
  }

  private static <T, P, R> FutureAction<R> submit(
      RDD<T> input, PartitionAction<T, P> action, Function<List<P>, R> merge) {
    int count = input.getNumPartitions();
    List<P> parts = new ArrayList<>(Collections.nCopies(count, null));
    return new SimpleFutureAction<>(
        input, Application.range(0, count), action, parts::set, () -> merge.apply(parts));
  }

  /** Every job has the local properties that the caller has now. */
  public static <T, R> FutureAction<R> take(RDD<T> input, int limit, Function<List<T>, R> shown) {
    ExecutionContext asCaller =
        ExecutionContext.fromExecutor(input.application().properties().captured());
    return new ComplexFutureAction<>(
        jobs -> goOn(new Taking<>(input, limit), jobs, asCaller, shown));
  }

  private static <T, R> Future<R> goOn(
      Taking<T> search, JobSubmitter jobs, ExecutionContext asCaller, Function<List<T>, R> shown) {
    if (search.isDone()) {
      return Future$.MODULE$.successful(shown.apply(search.taken()));
    }
    List<Integer> partitions = Arrays.stream(search.nextPartitionsOfFuture()).boxed().toList();
    List<List<T>> parts = new ArrayList<>(Collections.nCopies(partitions.size(), null));
    return jobs.submitJob(
            search.input(),
            new FirstRecords<T>(search.missing()),
            ScalaCollections.<Object>list(partitions),
            (position, part) -> {
              parts.set((Integer) position, part);
              return BoxedUnit.UNIT;
            },
            () -> parts)
        .flatMap(
            found -> {
              found.forEach(search::add);
              return goOn(search, jobs, asCaller, shown);
            },
            asCaller);
  }

  private record FirstRecords<T>(int limit)
      implements Function1<scala.collection.Iterator<T>, List<T>>, Serializable {
    @Override
    public List<T> apply(scala.collection.Iterator<T> records) {
      RunningTask task = (RunningTask) Objects.requireNonNull(TaskContext.get());
      return new Take<T>(limit).apply(ScalaIterators.toJava(records), task);
    }
  }
}
