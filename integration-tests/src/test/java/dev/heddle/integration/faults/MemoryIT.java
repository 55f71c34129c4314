package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

/** More data than memory, on two 512 MB executors that YARN would kill for using too much. */
@Tag("slow")
class MemoryIT {
  private static final int RECORD_BYTES = 200;
  private static final int PARTITIONS = 8;

  /**
   * Arguments: how many records, and the operators to try. Prints the records each accounts for.
   */
  public static final class Program {
    public static void main(String[] args) {
      try (JavaSparkContext sc = new JavaSparkContext(new SparkConf())) {
        for (String operator : args[1].split(",")) {
          long start = System.nanoTime();
          long records = run(operator, records(sc, Long.parseLong(args[0]) / PARTITIONS));
          System.out.println(records);
          System.err.printf("%s took %.0f s%n", operator, (System.nanoTime() - start) / 1e9);
        }
      }
    }

    /** Distinct keys in no order, with values that do not compress. */
    private static JavaPairRDD<Long, byte[]> records(JavaSparkContext sc, long each) {
      return sc.parallelize(IntStream.range(0, PARTITIONS).boxed().toList(), PARTITIONS)
          .flatMapToPair(
              partition -> {
                SplittableRandom random = new SplittableRandom(partition);
                Iterator<Long> numbers =
                    LongStream.range(partition * each, (partition + 1) * each).iterator();
                return new Iterator<Tuple2<Long, byte[]>>() {
                  @Override
                  public boolean hasNext() {
                    return numbers.hasNext();
                  }

                  @Override
                  public Tuple2<Long, byte[]> next() {
                    byte[] value = new byte[RECORD_BYTES - Long.BYTES];
                    random.nextBytes(value);
                    return new Tuple2<>(numbers.next() * 0x9E3779B97F4A7C15L, value);
                  }
                };
              });
    }

    private static long run(String operator, JavaPairRDD<Long, byte[]> records) {
      return switch (operator) {
        case "sort" ->
            records.sortByKey().keys().mapPartitions(Program::countAscending).reduce(Long::sum);
        case "join" -> records.join(records.mapValues(byte[]::clone)).count();
        case "aggregate" -> records.reduceByKey((left, right) -> left).count();
        case "cache" -> {
          var spilled = records.persist(StorageLevel.MEMORY_AND_DISK());
          var dropped = spilled.mapValues(byte[]::clone).cache();
          long count = Math.min(dropped.count(), dropped.count());
          spilled.unpersist();
          dropped.unpersist();
          yield count;
        }
        case "group" -> sizeOfGroups(records, 1_000_003);
        case "oneGroup" -> sizeOfGroups(records, 1);
        case "onePartition" -> {
          // Each union has both executors read it: first as one shuffle block, and then cached.
          var block = records.coalesce(1).repartition(1);
          long shuffled = block.union(block).count() / 2;
          var cached = block.persist(StorageLevel.MEMORY_AND_DISK());
          yield Math.min(shuffled, Math.min(cached.count(), cached.union(cached).count() / 2));
        }
        default -> throw new IllegalArgumentException(operator);
      };
    }

    private static Iterator<Long> countAscending(Iterator<Long> keys) {
      long count = 0;
      for (long last = Long.MIN_VALUE; keys.hasNext(); ) {
        long key = keys.next();
        count += key >= last ? 1 : 0;
        last = key;
      }
      return List.of(count).iterator();
    }

    private static long sizeOfGroups(JavaPairRDD<Long, byte[]> records, int groups) {
      return records
          .mapToPair(record -> new Tuple2<>(Math.floorMod(record._1(), groups), record._2()))
          .groupByKey()
          .map(
              group -> {
                long size = 0;
                for (byte[] value : group._2()) {
                  size += value.length / (RECORD_BYTES - Long.BYTES);
                }
                return size;
              })
          .fold(0L, Long::sum);
    }
  }

  @Test
  void operatorsSpillWithinTheirContainers() throws Exception {
    long records = Long.getLong("memory.megabytes", 600) * 1_000_000 / RECORD_BYTES;
    String operators =
        System.getProperty(
            "memory.operators", "sort,join,aggregate,cache,group,oneGroup,onePartition");
    try (FaultyCluster cluster = new FaultyCluster(true)) {
      var result =
          cluster
              .submit()
              .flags("--executor-cores", Integer.getInteger("memory.cores", 2))
              .conf("spark.task.maxFailures", 1)
              .conf("spark.locality.wait", 0)
              .run(Program.class, Long.toString(records), operators);
      System.out.println(result.stderr());
      assertThat(result.succeeded())
          .hasSameSizeAs(operators.split(","))
          .containsOnly(Long.toString(records));
    }
  }
}
