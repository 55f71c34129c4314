package dev.heddle.integration.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.integration.harness.Submit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Broadcasts and results that are large for the heaps between which they pass. */
@Tag("slow")
class LargeValuesIT {
  private static final int MEBIBYTE = 1 << 20;

  /** Broadcasts as many MiB as its argument says, and has one task return them. */
  public static final class RoundTrip {
    public static void main(String[] args) {
      byte[][] blocks = new byte[Integer.parseInt(args[0])][MEBIBYTE];
      for (int block = 0; block < blocks.length; block++) {
        Arrays.fill(blocks[block], (byte) block);
      }
      try (JavaSparkContext sc = new JavaSparkContext()) {
        Broadcast<byte[][]> sent = sc.broadcast(blocks);
        byte[][] back = sc.parallelize(List.of(0), 1).map(zero -> sent.value()).first();
        System.out.println(Arrays.deepEquals(back, blocks));
      }
    }
  }

  /** Keeps twelve broadcasts of 50 MiB, and reads each in turn, and then the first again. */
  public static final class Hoarder {
    public static void main(String[] args) {
      try (JavaSparkContext sc = new JavaSparkContext()) {
        byte[] table = new byte[50 * MEBIBYTE];
        List<Broadcast<byte[]>> kept = new ArrayList<>();
        long read = 0;
        for (int round = 0; round <= 12; round++) {
          kept.add(round < 12 ? sc.broadcast(table) : kept.get(0));
          Broadcast<byte[]> sent = kept.get(round);
          read += sc.parallelize(List.of(0), 1).map(zero -> sent.value().length).first();
        }
        System.out.println(read / MEBIBYTE);
      }
    }
  }

  /** Counts its tasks in a broadcast, and collects garbage between them. */
  public static final class Counter {
    public static void main(String[] args) {
      try (JavaSparkContext sc = new JavaSparkContext()) {
        Broadcast<int[]> tasks = sc.broadcast(new int[1]);
        JavaRDD<Integer> one = sc.parallelize(List.of(0), 1);
        for (int round = 0; round < 2; round++) {
          System.out.println(one.map(zero -> ++tasks.value()[0]).first());
          one.union(one).foreach(zero -> System.gc());
        }
      }
    }
  }

  @Test
  void aSmallBroadcastKeepsItsStateHoweverLongItIsIdle() {
    Submit submit =
        Submit.client().conf("spark.executor.extraJavaOptions", "-XX:SoftRefLRUPolicyMSPerMB=0");
    assertThat(submit.run(Counter.class).succeeded()).containsExactly("1", "2");
  }

  /** For a driver of 256 MiB. Prints what each action gives or throws. */
  public static final class Greedy {
    public static void main(String[] args) {
      try (JavaSparkContext sc = new JavaSparkContext()) {
        JavaRDD<Integer> many = sc.parallelize(Collections.nCopies(300, 0), 300);
        JavaRDD<Integer> one = sc.parallelize(List.of(0), 1);
        attempt(
            () -> many.flatMap(zero -> new Random().longs(200_000).iterator()).collect().size());
        attempt(() -> many.map(zero -> new byte[3 * MEBIBYTE]).collect().size());
        attempt(() -> one.map(zero -> new byte[130 * MEBIBYTE]).first().length);
        attempt(() -> many.map(zero -> new byte[MEBIBYTE]).reduce((left, right) -> left).length);
      }
    }

    private static void attempt(Callable<Integer> action) {
      try {
        System.out.println(action.call());
      } catch (Exception e) {
        System.out.println(e.getMessage());
      }
    }
  }

  @Test
  void aBroadcastAndAResultOfAnySizeArrive() {
    int mebibytes = Integer.getInteger("large.mebibytes", 100);
    String heap = Math.max(512, 3 * mebibytes) + "m";
    Submit submit =
        Submit.client()
            .flags(
                "--num-executors",
                1,
                "--executor-memory",
                heap,
                "--driver-memory",
                4 * mebibytes + 256 + "m")
            .conf("spark.driver.maxResultSize", 0)
            .conf("spark.task.maxFailures", 1);
    assertThat(submit.run(RoundTrip.class, Integer.toString(mebibytes)).succeeded())
        .containsExactly("true");
  }

  @Test
  void anExecutorOutlivesMoreBroadcastsThanItsHeapHolds() {
    Submit submit =
        Submit.client()
            .flags("--num-executors", 1, "--executor-memory", "512m", "--driver-memory", "1500m")
            .conf("spark.task.maxFailures", 1);
    assertThat(submit.run(Hoarder.class).succeeded()).containsExactly("650");
  }

  @Test
  void resultsThatWouldFillTheDriversHeapFailOnlyTheirJob() {
    Submit submit =
        Submit.client()
            .flags("--num-executors", 1, "--driver-memory", "256m")
            .conf("spark.task.maxFailures", 1);
    List<String> printed = submit.run(Greedy.class).succeeded();
    assertThat(printed).hasSize(4).endsWith(Integer.toString(MEBIBYTE));
    assertThat(printed.subList(0, 3))
        .allMatch(
            line ->
                line.matches(
                    "The results of \\w+ at LargeValuesIT.java:\\d+ do not fit .*spark.driver.memory."));
  }
}
