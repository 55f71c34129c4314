package dev.heddle.programs.pipelines;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import scala.Tuple2;
import scala.Tuple3;

/** The operators that take rows one by one, and the actions that look at a pipeline on its way. */
enum RowStep implements Step {
  FILTER,
  MAP,
  FLAT_MAP,
  READ_CONTEXT,
  KEEP_STATE,
  CAPTURE,
  SAMPLE,
  NUMBER,
  CARTESIAN,
  LOOK;

  @Override
  public Rows apply(Rows rows, Pipeline pipeline) {
    Draws draws = pipeline.draws;
    ValueType type = rows.value();
    JavaPairRDD<Object, Object> pairs = rows.pairs();
    return switch (this) {
      case FILTER -> rows.with(pairs.filter(pair -> type.number(pair._2()) % 3 != 1));
      case MAP -> map(rows, pipeline.noted(draws.valueType()), draws.keys);
      case FLAT_MAP -> repeat(rows.tamed());
      case READ_CONTEXT ->
          draws.contextual
              ? rows.digesting(
                  pairs.mapValues(value -> new Tuple2<>(value, TaskContext.getPartitionId())))
              : rows;
      case KEEP_STATE -> {
        Rows settled = rows.settled();
        yield draws.contextual
            ? settled.digesting(settled.pairs().mapValues(new Stateful.Counter<>()))
            : settled;
      }
      case CAPTURE -> capture(rows, pipeline);
      case SAMPLE -> {
        Rows tame = rows.tamed().settled();
        yield tame.with(
            tame.pairs()
                .sample(draws.oneIn(2), draws.random.nextDouble(), draws.random.nextLong()));
      }
      case NUMBER -> {
        Rows settled = rows.settled();
        pipeline.ran(settled.pairs().count());
        yield withSecond(
            settled,
            draws.oneIn(2) ? settled.pairs().zipWithUniqueId() : settled.pairs().zipWithIndex());
      }
      case CARTESIAN -> {
        JavaRDD<Object> right = pipeline.context.parallelize(List.of(1, 2, 3), 2);
        boolean counts = draws.contextual && rows.order() == Order.EXACT;
        yield withSecond(
            rows, pairs.cartesian(counts ? right.map(new Stateful.Counter<>()) : right));
      }
      case LOOK -> look(rows.withFirstKeysFixed(), pipeline);
    };
  }

  private static Rows map(Rows rows, ValueType next, int keys) {
    KeyType key = rows.key();
    ValueType type = rows.value();
    return new Rows(
        rows.pairs()
            .mapToPair(
                pair -> {
                  long number = Math.floorMod(Digest.ORDERED.of(pair), ValueType.NUMBERS);
                  long moved = (key.number(pair._1()) + type.number(pair._2())) % keys;
                  return new Tuple2<>(key.of(moved, (int) number), next.of(number));
                }),
        key,
        next,
        rows.order().afterChangingKeys());
  }

  private static Rows repeat(Rows rows) {
    ValueType type = rows.value();
    return rows.with(
        rows.pairs()
            .flatMapValues(
                value -> Collections.nCopies((int) type.number(value) % 3, value).iterator()));
  }

  private static <T> Rows withSecond(Rows input, JavaPairRDD<Tuple2<Object, Object>, T> pairs) {
    return input.digesting(
        pairs.mapToPair(row -> new Tuple2<>(row._1()._1(), new Tuple2<>(row._1()._2(), row._2()))));
  }

  /**
   * Sends hostile values in a result, a broadcast and a closure. Local mode does not copy a
   * broadcast, so that holds the result, which is a copy already.
   */
  private static Rows capture(Rows rows, Pipeline pipeline) {
    Hostile type =
        pipeline.noted(
            pipeline.draws.oneOf(
                Stream.of(Hostile.values())
                    .filter(each -> each != Hostile.DRAINING)
                    .toArray(Hostile[]::new)));
    int number = pipeline.draws.random.nextInt(ValueType.NUMBERS);
    Broadcast<List<Object>> broadcast =
        pipeline.context.broadcast(
            pipeline
                .context
                .parallelize(List.of(number), 1)
                .map(each -> twice(type, each))
                .first());
    List<Object> captured = twice(type, number);
    return rows.digesting(
        rows.pairs()
            .mapValues(value -> new Tuple3<>(value, seen(broadcast.value()), seen(captured))));
  }

  private static List<Object> twice(Hostile type, int number) {
    return new ArrayList<>(Collections.nCopies(2, new Tuple2<>(type.of(number), number)));
  }

  private static Object seen(List<Object> twice) {
    return new Tuple2<>(twice.get(0), twice.get(0) == twice.get(1));
  }

  private static Rows look(Rows rows, Pipeline pipeline) {
    pipeline.ran(
        Digest.UNORDERED.ofAll(
            rows.pairs().countByKey().entrySet().stream()
                .map(entry -> new Tuple2<>(entry.getKey(), entry.getValue()))
                .toList()));
    // Spark puts the key in a closure, which Kryo does not write.
    if (rows.key() != Kind.TEXT) {
      Object key = rows.key().of(pipeline.draws.random.nextInt(pipeline.draws.keys), 1);
      pipeline.ran(rows.order().digest().ofAll(rows.pairs().lookup(key)));
    }
    return rows;
  }
}
