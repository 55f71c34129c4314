package dev.heddle.integration.scale;

import dev.heddle.api.context.Application;
import dev.heddle.dataflow.lineage.Shuffle;
import dev.heddle.driver.Driver;
import dev.heddle.driver.events.Event;
import io.netty.util.internal.PlatformDependent;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAccumulator;
import org.apache.spark.HashPartitioner;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import scala.Tuple2;

/**
 * The driver of {@link ScaleIT}. Takes the numbers of maps and reducers, and whether the maps are
 * "measured", as for SQL's adaptive execution.
 */
public final class ScaleProgram {
  private static final double MEGABYTE = 1e6;

  private final LongAccumulator longestWait = new LongAccumulator(Math::max, 0);
  private final LongAccumulator mostDirect = new LongAccumulator(Math::max, 0);
  private final AtomicInteger lost = new AtomicInteger();

  public static void main(String[] args) throws IOException, InterruptedException {
    try (JavaSparkContext sc = new JavaSparkContext()) {
      ScaleProgram program = new ScaleProgram();
      Driver driver = sc.sc().application().driver();
      ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
      try {
        sampler.scheduleWithFixedDelay(() -> program.sample(driver), 0, 10, TimeUnit.MILLISECONDS);
        program.awaitExecutors(driver, sc.getConf().getInt("spark.executor.instances", 0));
        program.run(
            sc, Integer.parseInt(args[0]), Integer.parseInt(args[1]), args[2].equals("measured"));
      } finally {
        sampler.shutdownNow();
      }
    }
  }

  /** The question joins the queue in which heartbeats wait. */
  private void sample(Driver driver) {
    long start = System.nanoTime();
    driver.steer().claimants();
    longestWait.accumulate(System.nanoTime() - start);
    long pooled =
        ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
            .mapToLong(BufferPoolMXBean::getMemoryUsed)
            .sum();
    mostDirect.accumulate(pooled + Math.max(0, PlatformDependent.usedDirectMemory()));
  }

  private void awaitExecutors(Driver driver, int count) throws InterruptedException {
    CountDownLatch missing = new CountDownLatch(count);
    driver.addListener(
        event -> {
          if (event instanceof Event.ExecutorAdded) {
            missing.countDown();
          } else if (event instanceof Event.ExecutorRemoved) {
            lost.incrementAndGet();
          }
        });
    missing.await();
  }

  private void run(JavaSparkContext sc, int maps, int reducers, boolean measured)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Application application = sc.sc().application();
    RDD<?> shuffled =
        sc.parallelize(Collections.nCopies(maps, 0), maps)
            .mapToPair(zero -> new Tuple2<>(zero, zero))
            .partitionBy(new HashPartitioner(reducers))
            .rdd();
    if (measured) {
      Shuffle shuffle = ((ShuffleDependency<?, ?, ?>) shuffled.dependencies().head()).shuffle();
      sc.setLocalProperty(StandIn.MEASURED_REDUCERS, Integer.toString(reducers));
      application.submitMapStage(shuffle, sizes -> {}).await((index, none) -> {});
    }
    List<int[]> seen = application.results(shuffled.node(), (records, task) -> new int[0]);
    Figures.print("seconds", (System.nanoTime() - start) / 1e9);
    Figures.print("MB sent", Figures.bytesWritten() / MEGABYTE);
    Figures.print("executors with a list", seen.stream().map(list -> list[0]).distinct().count());
    Figures.print("reducers", seen.stream().filter(list -> list[1] == maps).count());
    Figures.print("different lists", seen.stream().map(list -> list[2]).distinct().count());
    application.driver().events().catchUp();
    Figures.print("executors lost", lost.get());
    Figures.print("longest wait for the scheduler, in seconds", longestWait.get() / 1e9);
    Figures.print("most MB of direct memory", mostDirect.get() / MEGABYTE);
    Figures.print("most MB resident", Figures.mostBytesResident() / MEGABYTE);
    System.gc();
    Figures.print(
        "MB of live heap",
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / MEGABYTE);
    Reference.reachabilityFence(shuffled);
  }
}
