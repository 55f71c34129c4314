package dev.heddle.programs.pipelines;

import dev.heddle.programs.Report;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.function.Function2;

/** The operators that bring equal keys, or equal rows, together. */
enum GroupingStep implements Step {
  REDUCE,
  SUM,
  FOLD,
  AGGREGATE,
  COMBINE,
  GROUP,
  COGROUP,
  JOIN,
  LEFT_JOIN,
  RIGHT_JOIN,
  FULL_JOIN,
  SUBTRACT_BY_KEY,
  DISTINCT,
  INTERSECTION,
  SUBTRACT;

  @Override
  public Rows apply(Rows input, Pipeline pipeline) {
    Rows rows = input.withFirstKeysFixed();
    Draws draws = pipeline.draws;
    return switch (this) {
      case REDUCE, SUM, FOLD, AGGREGATE, COMBINE, GROUP, COGROUP ->
          oneRowForEachKey(rows, pipeline).in(Order.WITHIN_KEY);
      case JOIN, LEFT_JOIN, RIGHT_JOIN, FULL_JOIN -> {
        Rows other = draws.partnerOf(rows);
        boolean swapped = draws.oneIn(2);
        JavaPairRDD<Object, Object> left = lent(swapped ? other : rows, pipeline);
        JavaPairRDD<Object, Object> right = lent(swapped ? rows : other, pipeline);
        yield inRuns(rows, join(left, right, draws), pipeline);
      }
      case SUBTRACT_BY_KEY ->
          inRuns(
              rows,
              lent(rows, pipeline).subtractByKey(lent(draws.partnerOf(rows), pipeline)),
              pipeline);
      case DISTINCT ->
          rows.with(
                  draws.oneIn(2)
                      ? rows.pairs().distinct()
                      : rows.pairs().distinct(draws.partitions()))
              .in(Order.OPEN);
      case INTERSECTION ->
          rows.with(lent(rows, pipeline).intersection(lent(draws.partnerOf(rows), pipeline)))
              .in(Order.OPEN);
      case SUBTRACT ->
          rows.with(lent(rows, pipeline).subtract(lent(draws.partnerOf(rows), pipeline)))
              .in(Order.OPEN)
              .tamed();
    };
  }

  private Rows oneRowForEachKey(Rows rows, Pipeline pipeline) {
    Draws draws = pipeline.draws;
    ValueType type = rows.value();
    JavaPairRDD<Object, Object> pairs = rows.pairs();
    Digest digest = rows.order().digest();
    Function2<List<Object>, Object, List<Object>> add = (list, next) -> append(list, next);
    Function2<List<Object>, List<Object>, List<Object>> addAll =
        (list, more) -> append(list, more.toArray());
    return switch (this) {
      case REDUCE ->
          rows.with(pairs.reduceByKey(pipeline.noted(Reducer.drawFor(rows, draws)).on(type)));
      case SUM -> rows.digesting(pairs.mapValues(type::number).reduceByKey(Long::sum));
      case FOLD -> {
        // Zero is neutral for these two, so it may be folded in any number of times.
        Reducer reducer = rows.order() == Order.OPEN ? Reducer.GREATER : Reducer.COMPOSE;
        Rows tame = rows.tamed();
        yield tame.with(
            tame.pairs()
                .foldByKey(tame.value().of(0), draws.partitions(), reducer.on(tame.value())));
      }
      case AGGREGATE ->
          rows.digesting(
              pairs.aggregateByKey(new ArrayList<>(), add, addAll).mapValues(digest::ofAll));
      case COMBINE ->
          rows.digesting(
              pairs
                  .combineByKey(
                      first -> append(new ArrayList<>(), first),
                      add,
                      addAll,
                      draws.partitioner(),
                      draws.oneIn(2),
                      null)
                  .mapValues(digest::ofAll));
      case GROUP -> rows.digesting(lent(rows, pipeline).groupByKey());
      default ->
          rows.digesting(
              lent(rows, pipeline).cogroup(lent(draws.partnerOf(rows), pipeline), pairs));
    };
  }

  private static List<Object> append(List<Object> list, Object... values) {
    Collections.addAll(list, values);
    return list;
  }

  private JavaPairRDD<Object, ?> join(
      JavaPairRDD<Object, Object> left, JavaPairRDD<Object, Object> right, Draws draws) {
    return switch (this) {
      case LEFT_JOIN -> left.leftOuterJoin(present(right), draws.partitions());
      case RIGHT_JOIN -> present(left).rightOuterJoin(right);
      case FULL_JOIN -> present(left).fullOuterJoin(present(right));
      default -> left.join(right);
    };
  }

  /** Spark's outer joins refuse null values. */
  private static JavaPairRDD<Object, Object> present(JavaPairRDD<Object, Object> pairs) {
    return pairs.filter(pair -> pair._2() != null);
  }

  /** May reuse Writables, for an operator that on Spark writes each row as soon as it gets it. */
  private static JavaPairRDD<Object, Object> lent(Rows rows, Pipeline pipeline) {
    if ((rows.key() == Kind.TEXT || rows.value() == Kind.TEXT) && !pipeline.draws.oneIn(3)) {
      pipeline.noted("reused");
      return rows.pairs().mapToPair(new Stateful.Reuse());
    }
    return rows.pairs();
  }

  /** Takes pairs in which the rows of a key are adjacent, and may lean on that. */
  static <V> Rows inRuns(Rows input, JavaPairRDD<Object, V> pairs, Pipeline pipeline) {
    Rows rows = input.in(input.order().afterGrouping());
    if (!pipeline.draws.contextual || pipeline.draws.oneIn(3)) {
      return rows.digesting(pairs);
    }
    pipeline.noted("runs");
    Stateful.PlaceInRun<V> place = new Stateful.PlaceInRun<>(rows.order() != Order.OPEN);
    return rows.digesting(
        pipeline.draws.oneIn(2)
            ? pairs.mapToPair(place)
            : pairs.mapPartitionsToPair(
                partition -> Report.drain(partition).stream().map(place::call).iterator(), true));
  }
}
