package dev.heddle.programs;

import static dev.heddle.programs.Report.all;
import static dev.heddle.programs.Report.refused;
import static dev.heddle.programs.Report.show;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.spark.HashPartitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.api.java.function.CoGroupFunction;
import org.apache.spark.api.java.function.DoubleFlatMapFunction;
import org.apache.spark.api.java.function.DoubleFunction;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.FlatMapFunction2;
import org.apache.spark.api.java.function.FlatMapGroupsFunction;
import org.apache.spark.api.java.function.ForeachFunction;
import org.apache.spark.api.java.function.ForeachPartitionFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function0;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.Function3;
import org.apache.spark.api.java.function.Function4;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.api.java.function.MapGroupsFunction;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.api.java.function.PairFlatMapFunction;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.api.java.function.ReduceFunction;
import org.apache.spark.api.java.function.VoidFunction;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.StatCounter;
import scala.Tuple2;
import scala.Tuple3;

/** The classes that need no context. */
final class ValueTour {
  private ValueTour() {}

  static void run() {
    for (Optional<String> value :
        List.of(
            Optional.of("a"),
            Optional.<String>empty(),
            Optional.<String>absent(),
            Optional.<String>ofNullable(null),
            Optional.fromNullable("b"))) {
      show(
          "optional",
          () ->
              all(
                  value.toString(),
                  value.isPresent(),
                  value.or("x"),
                  value.orElse("y"),
                  value.orNull(),
                  value.hashCode(),
                  value.equals(Optional.of("a"))));
    }
    refused("get of nothing", "", () -> Optional.empty().get());
    for (StorageLevel level : levels()) {
      show(
          "level",
          () ->
              all(
                  level.toString(),
                  level.description(),
                  level.toInt(),
                  level.isValid(),
                  level.useDisk(),
                  level.useMemory(),
                  level.useOffHeap(),
                  level.deserialized(),
                  level.replication()));
    }
    show(
        "made level",
        () ->
            StorageLevels.create(true, true, false, true, 2)
                .equals(StorageLevel.fromString("MEMORY_AND_DISK_2")));
    show("levels", () -> new StorageLevels().getClass().getName());
    show(
        "hash placement",
        () ->
            all(
                    null,
                    -7,
                    "key",
                    1L << 40,
                    2.5,
                    new Tuple2<>(1L, "a"),
                    new Tuple3<>(1, 2.0, null),
                    List.of(1, 2))
                .stream()
                .map(new HashPartitioner(7)::getPartition)
                .toList());
    show(
        "statistics",
        () ->
            new StatCounter()
                .merge(1)
                .merge(4)
                .merge(new StatCounter().merge(9))
                .copy()
                .toString());
    settings();
    show("functions", ValueTour::functions);
  }

  static List<StorageLevel> levels() {
    return List.of(
        StorageLevels.NONE,
        StorageLevels.DISK_ONLY,
        StorageLevels.DISK_ONLY_2,
        StorageLevels.DISK_ONLY_3,
        StorageLevels.MEMORY_ONLY,
        StorageLevels.MEMORY_ONLY_2,
        StorageLevels.MEMORY_ONLY_SER,
        StorageLevels.MEMORY_ONLY_SER_2,
        StorageLevels.MEMORY_AND_DISK,
        StorageLevels.MEMORY_AND_DISK_2,
        StorageLevels.MEMORY_AND_DISK_SER,
        StorageLevels.MEMORY_AND_DISK_SER_2,
        StorageLevels.OFF_HEAP);
  }

  private static void settings() {
    SparkConf conf =
        new SparkConf(false)
            .set("a.size", "3g")
            .set("a.bare", "2048")
            .set("a.time", "2min")
            .set("a.flag", "TRUE")
            .set("a.password", "x")
            .setIfMissing("a.size", "1")
            .set("gone", "1")
            .remove("gone")
            .setExecutorEnv("X", "y")
            .setJars(new String[] {"a.jar", "b.jar"})
            .registerKryoClasses(new Class<?>[] {BitSet.class});
    show(
        "settings",
        () ->
            Report.sorted(List.of(conf.clone().getAll()))
                + Report.sorted(List.of(conf.getAllWithPrefix("a."))));
    show("masked settings", () -> conf.toDebugString());
    show(
        "sizes",
        () ->
            all(
                conf.getSizeAsBytes("a.size"),
                conf.getSizeAsKb("a.bare"),
                conf.getSizeAsMb("a.size"),
                conf.getSizeAsGb("a.bare"),
                conf.getSizeAsBytes("none", 7),
                conf.getSizeAsMb("none", "1g")));
    show(
        "times",
        () ->
            all(
                conf.getTimeAsSeconds("a.time"),
                conf.getTimeAsMs("a.bare"),
                conf.getTimeAsMs("none", "3s")));
    show(
        "plain values",
        () ->
            all(
                conf.getInt("a.bare", 0),
                conf.getLong("none", 5),
                conf.getDouble("a.bare", 0),
                conf.getBoolean("a.flag", false),
                conf.get("none", "d"),
                conf.contains("gone"),
                conf.getOption("a.time").get()));
    refused("missing setting", "none", () -> conf.get("none"));
    refused("null setting", "null value", () -> conf.set("a", (String) null));
  }

  private static List<Object> functions() throws Exception {
    List<Object> seen = new ArrayList<>();
    List<Integer> two = List.of(1, 2);
    seen.add(((Function0<Integer>) () -> 0).call());
    seen.add(((Function<Integer, Integer>) a -> a).call(1));
    seen.add(((Function2<Integer, Integer, Integer>) (a, b) -> a + b).call(1, 2));
    seen.add(
        ((Function3<Integer, Integer, Integer, Integer>) (a, b, c) -> a + b + c).call(1, 2, 3));
    seen.add(
        ((Function4<Integer, Integer, Integer, Integer, Integer>) (a, b, c, d) -> a + b + c + d)
            .call(1, 2, 3, 4));
    seen.add(((DoubleFunction<Integer>) a -> a / 2.0).call(1));
    seen.add(((FilterFunction<Integer>) a -> a > 0).call(1));
    seen.add(((MapFunction<Integer, Integer>) a -> -a).call(1));
    seen.add(((ReduceFunction<Integer>) (a, b) -> a * b).call(2, 3));
    seen.add(((PairFunction<Integer, Integer, Integer>) a -> new Tuple2<>(a, a)).call(1));
    seen.add(
        ((MapGroupsFunction<Integer, Integer, Integer>) (key, values) -> key + values.next())
            .call(1, two.iterator()));
    seen.add(((FlatMapFunction<Integer, Integer>) a -> two.iterator()).call(1).next());
    seen.add(
        ((FlatMapFunction2<Integer, Integer, Integer>) (a, b) -> two.iterator()).call(1, 2).next());
    seen.add(((DoubleFlatMapFunction<Double>) a -> List.of(a).iterator()).call(1.5).next());
    seen.add(
        ((PairFlatMapFunction<Integer, Integer, Integer>)
                a -> List.of(new Tuple2<>(a, a)).iterator())
            .call(1)
            .next());
    seen.add(
        ((MapPartitionsFunction<Integer, Integer>) values -> values).call(two.iterator()).next());
    seen.add(
        ((FlatMapGroupsFunction<Integer, Integer, Integer>) (key, values) -> values)
            .call(1, two.iterator())
            .next());
    seen.add(
        ((CoGroupFunction<Integer, Integer, Integer, Integer>) (key, left, right) -> right)
            .call(1, two.iterator(), two.iterator())
            .next());
    ((VoidFunction<Integer>) seen::add).call(7);
    ((VoidFunction2<Integer, Integer>) (a, b) -> seen.add(a + b)).call(7, 1);
    ((ForeachFunction<Integer>) seen::add).call(9);
    ((ForeachPartitionFunction<Integer>) values -> seen.add(values.next())).call(two.iterator());
    return seen;
  }
}
