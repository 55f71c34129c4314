package dev.heddle.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.BarrierNode;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.driver.events.Event;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.BarrierTaskContext;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Tuple2;

/** What holds wherever the executors run. Tasks get three attempts. */
abstract class DriverContract extends DriverFixture {
  private static final AtomicInteger MOST_AT_ONCE = new AtomicInteger();
  private static final CyclicBarrier FOUR_TOGETHER = new CyclicBarrier(4);

  @Test
  void shufflesOnceAndSkipsTheMapStageAfterwards() throws Exception {
    start();
    Node<Tuple2<Integer, Integer>> sums = sumByDigit(range(100, 5), 3);
    assertThat(collect(sums)).hasSize(10).contains(new Tuple2<>(0, 450), new Tuple2<>(9, 540));
    assertThat(collect(sums)).hasSize(10);
    driver.stop();

    assertThat(events(Event.StageSubmitted.class))
        .extracting(event -> event.stage().taskCount())
        .containsExactly(5, 3, 3);
    List<Event.TaskEnded> tasks = events(Event.TaskEnded.class);
    assertThat(tasks).hasSize(11).hasSameSizeAs(events(Event.TaskStarted.class));
    assertThat(tasks.stream().mapToLong(task -> task.metrics().getShuffleWriteRecords()).sum())
        .isEqualTo(50);
    assertThat(events).first().isInstanceOf(Event.ApplicationStarted.class);
    assertThat(events).last().isInstanceOf(Event.ApplicationEnded.class);
  }

  @Test
  void runsThousandsOfShortTasksOnceEach() throws Exception {
    start();
    Node<Integer> counted = MapNode.of(range(5000, 5000), n -> n + 0 * COUNT.incrementAndGet());
    assertThat(collect(counted)).hasSize(5000).isSorted();
    assertThat(COUNT).hasValue(5000);
  }

  @Test
  void runsExactlyAsManyTasksAsThereAreSlots() throws Exception {
    start();
    MOST_AT_ONCE.set(0);
    collect(
        MapNode.of(
            range(4, 4),
            n -> {
              FOUR_TOGETHER.await();
              return n;
            }));
    JobHandle<List<Integer>> job =
        submit(
            MapNode.of(
                range(200, 200),
                n -> {
                  MOST_AT_ONCE.accumulateAndGet(COUNT.incrementAndGet(), Math::max);
                  gate.await();
                  COUNT.decrementAndGet();
                  return n;
                }),
            Map.of());
    await().until(() -> COUNT.get() == 4);
    gate.countDown();
    assertThat(results(job)).hasSize(200);
    assertThat(MOST_AT_ONCE).hasValue(4);
  }

  @Test
  void retriesAFailedTask() throws Exception {
    start();
    Node<Integer> flaky =
        MapNode.of(range(4, 4), n -> n / (TaskContext.get().attemptNumber() < 2 ? 0 : 1));
    assertThat(collect(flaky)).containsExactly(0, 1, 2, 3);
  }

  @Test
  void failsAJobWithTheUsersExceptionAndRunsTheNext() throws Exception {
    start();
    Node<Integer> broken =
        MapNode.of(
            range(1, 1),
            n -> {
              throw new IOException("no such row");
            });
    assertThatThrownBy(() -> collect(broken))
        .isInstanceOf(SparkException.class)
        .hasMessageStartingWith(
            "Job aborted due to stage failure: Task 0 in stage 0.0 failed 3 times, most recent"
                + " failure: Lost task 0.2 in stage 0.0 (TID 2) (localhost executor ")
        .cause()
        .isInstanceOf(IOException.class)
        .hasMessage("no such row");
    assertThat(collect(range(3, 2))).containsExactly(0, 1, 2);
  }

  @Test
  void doesNotRetryAResultThatCannotBeSerialized() {
    start();
    Node<Object> opaque =
        MapNode.of(range(1, 1), n -> List.of(new Object(), COUNT.incrementAndGet()));
    assertThatThrownBy(() -> collect(opaque)).hasMessageContaining("is not retried");
    assertThat(COUNT).hasValue(1);
  }

  @Test
  void refusesResultsAboveTheLimit() {
    start("spark.driver.maxResultSize=100k");
    assertThatThrownBy(() -> collect(MapNode.of(range(8, 8), n -> new byte[30_000])))
        .hasMessageContainingAll("spark.driver.maxResultSize", "collect at Test.java:1");
  }

  /** In turn, an executor sees that one is too large, and the driver that two together are. */
  @ParameterizedTest
  @CsvSource({"12000000, 1 tasks (at least 10485761 bytes)", "6000000, 2 tasks (at least 12000"})
  void refusesLargeResultsBeforeTheyAreSent(int bytes, String size) throws Exception {
    start("spark.driver.maxResultSize=10m");
    assertThatThrownBy(() -> collect(MapNode.of(range(4, 4), n -> new byte[bytes])))
        .hasMessageContainingAll(size, "spark.driver.maxResultSize", "collect at Test.java:1");
    assertThat(collect(range(4, 4))).hasSize(4);
  }

  @Test
  void carriesLargeResultsAndBroadcasts() throws Exception {
    start();
    Broadcast<byte[]> large = driver.broadcast(new byte[9_000_001]);
    assertThat(collect(MapNode.of(range(3, 3), n -> large.value())))
        .extracting(bytes -> bytes.length)
        .containsExactly(9_000_001, 9_000_001, 9_000_001);
  }

  @Test
  void cancellingAGroupFreesItsSlotsAndSparesOthers() throws Exception {
    start();
    JobHandle<List<Integer>> doomed = submit(blocking(20), Map.of(JobProperties.GROUP, "night"));
    await().until(() -> COUNT.get() == 4);
    JobHandle<List<Integer>> spared = submit(range(6, 6), Map.of(JobProperties.GROUP, "day"));
    assertThat(spared.await((index, result) -> {}, Duration.ofMillis(1))).isFalse();

    driver.cancel().group("night", "");
    assertThatThrownBy(() -> results(doomed))
        .hasMessage("Job 0 cancelled part of cancelled job group night");
    assertThat(results(spared)).hasSize(6);
    assertThat(COUNT).hasValue(4);
  }

  @Test
  void cancelsByTagAndByStage() {
    start();
    JobHandle<List<Integer>> tagged = submit(blocking(1), Map.of(JobProperties.TAGS, "a,bc"));
    JobHandle<List<Integer>> other = submit(blocking(1), Map.of(JobProperties.TAGS, "b"));
    driver.cancel().tag("bc", "", cancelled -> {});
    driver.cancel().stage(1, "");
    assertThatThrownBy(() -> results(tagged)).hasMessageContaining("job tags bc");
    assertThatThrownBy(() -> results(other)).hasMessageContaining("Stage 1 was cancelled");
  }

  @Test
  void aHandlerThatThrowsFailsTheJob() {
    start();
    JobHandle<List<Integer>> job = submit(range(4, 4), Map.of());
    assertThatThrownBy(() -> job.await((index, result) -> result.get(7)))
        .isInstanceOf(SparkException.class)
        .hasCauseInstanceOf(IndexOutOfBoundsException.class);
    JobHandle<List<Integer>> greedy = submit(range(4, 4), Map.of());
    assertThatThrownBy(
            () ->
                greedy.await(
                    (index, result) -> {
                      throw new OutOfMemoryError("Java heap space");
                    }))
        .hasMessageContainingAll("collect at Test.java:1", "spark.driver.memory");
  }

  @Test
  void stoppingFailsRunningAndLaterJobs() {
    start();
    JobHandle<List<Integer>> running = submit(blocking(1), Map.of());
    await().until(() -> COUNT.get() == 1);
    driver.stop();
    assertThatThrownBy(() -> results(running)).hasMessageContaining("SparkContext was shut down");
    assertThatThrownBy(() -> collect(range(1, 1))).hasMessageContaining("was shut down");
  }

  @Test
  void computesCachedPartitionsOnceUntilUnpersisted() throws Exception {
    start();
    Node<Integer> cached = MapNode.of(range(8, 8), n -> n + 0 * COUNT.incrementAndGet());
    cached.storageLevel(StorageLevel.MEMORY_ONLY());
    for (int round = 0; round < 5; round++) {
      assertThat(collect(cached)).hasSize(8);
    }
    assertThat(COUNT).hasValue(8);
    driver.unpersist(cached.id());
    collect(cached);
    assertThat(COUNT).hasValue(16);
  }

  @Test
  void freesShufflesAndCachesThatTheProgramHasLetGoOf() throws Exception {
    start();
    Node<Tuple2<Integer, Integer>> sums = sumByDigit(range(100, 4), 4);
    for (int round = 0; round < 5; round++) {
      sums = sumByDigit(MapNode.of(sums, Tuple2::_2), 4);
      sums.storageLevel(StorageLevel.MEMORY_ONLY());
    }
    collect(sums);
    assertThat(blocksHeld()).isPositive();
    sums = null;
    await()
        .until(
            () -> {
              System.gc();
              return blocksHeld() == 0;
            });
  }

  private int blocksHeld() throws InterruptedException {
    JobHandle<Integer> job =
        submit(
            range(4, 4),
            Map.of(),
            (records, task) -> {
              FOUR_TOGETHER.await();
              return task.services().shuffles().size() + task.services().cache().size();
            });
    AtomicInteger total = new AtomicInteger();
    job.await((index, held) -> total.addAndGet(held));
    return total.get();
  }

  @Test
  void runsVeryDeepLineage() throws Exception {
    start();
    Node<Integer> maps = range(2, 2);
    for (int depth = 0; depth < 5000; depth++) {
      maps = MapNode.of(maps, n -> n + 1);
    }
    assertThat(collect(maps)).containsExactly(5000, 5001);
    Node<Integer> shuffles = range(2, 1);
    for (int depth = 0; depth < 1000; depth++) {
      shuffles = MapNode.of(sumByDigit(shuffles, 1), Tuple2::_2);
    }
    assertThat(collect(shuffles)).containsExactlyInAnyOrder(0, 1);
  }

  private static <R> Node<R> barrier(int tasks, Function<BarrierTaskContext, R> body) {
    return new BarrierNode<>(
        MapNode.of(range(tasks, tasks), n -> body.call(BarrierTaskContext.get())));
  }

  @Test
  void barrierTasksMeetAndAreRetriedTogether() throws Exception {
    start();
    Node<String> gathered =
        barrier(
            4,
            task -> {
              task.barrier();
              if (task.partitionId() == 2 && task.stageAttemptNumber() == 0) {
                throw new IOException("not this time");
              }
              String[] all = task.allGather(task.partitionId() + "." + task.stageAttemptNumber());
              return String.join(" ", all) + " of " + task.getTaskInfos().length;
            });
    assertThat(collect(gathered)).hasSize(4).containsOnly("0.1 1.1 2.1 3.1 of 4");
  }

  @Test
  void aBarrierThatCannotBePassedFailsTheJob() {
    start();
    Node<String[]> uneven = barrier(2, task -> task.partitionId() == 0 ? null : task.allGather(""));
    assertThatThrownBy(() -> collect(uneven)).hasMessageContaining("equally often");
    assertThatThrownBy(() -> collect(barrier(5, task -> 0)))
        .hasMessageContaining("5 slots needed, 4 available");
    assertThatThrownBy(() -> driver.submit(uneven, new int[1], (r, t) -> 1, Map.of(), "first"))
        .hasMessageContaining("first would run 1");
  }

  @Test
  void aBarrierTimesOutWhenATaskIsLate() {
    start("spark.barrier.sync.timeout=50ms", "spark.stage.maxConsecutiveAttempts=1");
    Node<String[]> late =
        barrier(
            3,
            task -> {
              if (task.partitionId() > 0) {
                gate.await();
              }
              return task.allGather("");
            });
    assertThatThrownBy(() -> collect(late))
        .hasMessageContaining("1 of 3 tasks reached the barrier within 50 ms");
  }

  @Test
  void aFairPoolGetsSlotsWhileAnOlderJobHasTasksWaiting() throws Exception {
    start("spark.scheduler.mode=FAIR");
    Node<Integer> hog =
        MapNode.of(
            range(2000, 2000),
            n -> {
              gate.await(50, TimeUnit.MILLISECONDS);
              return n;
            });
    JobHandle<List<Integer>> older = submit(hog, Map.of());
    assertThat(results(submit(range(4, 4), Map.of(JobProperties.POOL, "other")))).hasSize(4);
    assertThat(older.isDone()).isFalse();
    assertThat(events(Event.TaskEnded.class)).hasSizeLessThan(1000);
  }

  @Test
  void aJobWithoutPartitionsSucceeds() throws Exception {
    start();
    JobHandle<Integer> job = driver.submit(range(4, 2), new int[0], (r, t) -> 1, Map.of(), "none");
    job.await((index, result) -> COUNT.incrementAndGet());
    assertThat(COUNT).hasValue(0);
  }
}
