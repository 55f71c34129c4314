package dev.heddle.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.operator.ByKey;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.dataflow.storage.CachedPartition;
import dev.heddle.driver.ExecutorAllocator.FinalStatus;
import dev.heddle.driver.events.Event;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.HashPartitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Two executors of five cores, whose tasks take two each. */
class RemoteDriverTest extends DriverContract {
  private ThreadAllocator allocator;

  @Override
  Driver create(Map<String, String> settings) {
    Map<String, String> defaults =
        Map.of(
            "spark.executor.instances", "2",
            "spark.executor.cores", "5",
            "spark.task.cpus", "2",
            "spark.task.maxFailures", "3",
            "spark.driver.bindAddress", "127.0.0.1");
    allocator = new ThreadAllocator(directory);
    return Drivers.distributed(
        withDefaults(settings, defaults),
        getClass().getClassLoader(),
        Configuration::new,
        allocator);
  }

  @AfterEach
  void everyExecutorExitsWithTheDriver() {
    stop();
    await().until(() -> allocator.running() == 0);
  }

  private void startWithBothExecutors(String... settings) {
    start(settings);
    await().until(() -> events(Event.ExecutorAdded.class).size() == 2);
  }

  @Test
  void replacesALostExecutorAndRecomputesOnlyItsMapOutput() throws Exception {
    startWithBothExecutors();
    Node<Tuple2<Integer, Integer>> sums = sumByDigit(range(100, 4), 4);
    List<Tuple2<Integer, Integer>> first = collect(sums);
    allocator.release(1);
    await().until(() -> events(Event.ExecutorAdded.class).size() == 3);

    assertThat(collect(sums)).containsExactlyInAnyOrderElementsOf(first);
    driver.stop();
    assertThat(events(Event.StageSubmitted.class))
        .extracting(event -> event.stage().taskCount())
        .containsExactly(4, 4, 2, 4);
  }

  private record Drawn(long number) implements Serializable {}

  @Test
  void aReplicatedCacheKeepsRandomValuesWhenAnExecutorIsLost() throws Exception {
    start();
    Node<Drawn> drawn = MapNode.of(range(100, 8), number -> new Drawn(new Random().nextLong()));
    drawn.storageLevel(StorageLevel.MEMORY_ONLY_2());
    List<Drawn> first = collect(drawn);
    allocator.release(1);
    await().until(() -> events(Event.ExecutorAdded.class).size() == 3);

    assertThat(collect(drawn)).isEqualTo(first);
  }

  @Test
  void aReplicatedCacheOfRecordsThatCannotTravelKeepsOneCopy() throws Exception {
    startWithBothExecutors();
    Node<Object> plain = MapNode.of(range(4, 4), number -> new Object());
    plain.storageLevel(StorageLevel.MEMORY_ONLY_2());

    assertThat(collect(MapNode.of(plain, object -> 1))).hasSize(4);
  }

  /** Executor 1 holds map output, and only executor 2 caches what was read from it. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLostShuffleBehindACacheIsRecomputedOnlyIfThatWasEvicted(boolean evicted) throws Exception {
    startWithBothExecutors();
    Node<Tuple2<Integer, Integer>> sums = sumByDigit(range(100, 4), 4);
    List<Tuple2<Integer, Integer>> first = collect(sums);
    sums.storageLevel(StorageLevel.MEMORY_ONLY());
    allocator.drain(1);
    results(
        submit(
            sums,
            Map.of(),
            (records, task) -> {
              if (evicted) {
                task.cachesInUse().forEach(CachedPartition::evict);
              }
              return List.of();
            }));
    allocator.release(1);
    await().until(() -> !events(Event.ExecutorRemoved.class).isEmpty());
    assertThat(collect(MapNode.of(sums, sum -> sum))).containsExactlyInAnyOrderElementsOf(first);
    driver.stop();
    assertThat(events(Event.StageSubmitted.class))
        .filteredOn(event -> event.stage().writesShuffle())
        .hasSize(evicted ? 2 : 1);
  }

  @Test
  void rollsBackResultsWhenARecomputedShuffleDiffers() throws Exception {
    startWithBothExecutors();
    Node<Tuple2<Integer, Integer>> scattered =
        ByKey.partition(
            MapNode.toPairs(range(1000, 4), n -> new Tuple2<>(new Random().nextInt(), n)),
            new HashPartitioner(12));
    Node<Integer> values =
        MapNode.of(
            scattered,
            pair -> {
              if (TaskContext.get().partitionId() >= 6) {
                gate.await();
              }
              return pair._2();
            });
    JobHandle<List<Integer>> job = submit(values, Map.of());
    await().until(() -> events(Event.TaskEnded.class).size() == 4 + 6);
    allocator.release(1);
    await().until(() -> !events(Event.ExecutorRemoved.class).isEmpty());
    gate.countDown();

    assertThat(results(job).stream().sorted().toList())
        .isEqualTo(IntStream.range(0, 1000).boxed().toList());
  }

  @Test
  void movesTasksQueuedBehindAStraggler() throws Exception {
    startWithBothExecutors("spark.executor.cores=2");
    Node<Integer> skewed =
        MapNode.of(
            range(400, 400),
            n -> {
              if (n == 200) {
                gate.await();
              } else if (COUNT.incrementAndGet() == 399) {
                gate.countDown();
              }
              return n;
            });
    assertThat(collect(skewed)).hasSize(400);
  }

  @Test
  void speculationOutrunsAHungTaskAndOnlyOneCopyCommits() throws Exception {
    startWithBothExecutors("spark.speculation=true", "spark.speculation.quantile=0.5");
    JobHandle<Integer> job =
        submit(
            range(4, 4),
            Map.of(),
            (records, task) -> {
              if (task.partitionId() == 0 && task.attemptNumber() == 0) {
                gate.await();
              }
              task.awaitCommitPermission(false);
              return COUNT.incrementAndGet();
            });
    job.await((index, result) -> {});
    gate.countDown();
    await().until(() -> events(Event.TaskEnded.class).size() >= 5);
    assertThat(COUNT).hasValue(4);
  }

  @Test
  void dynamicAllocationGrowsWithTheBacklogAndShrinksWhenIdle() throws Exception {
    start(
        "spark.dynamicAllocation.enabled=true",
        "spark.executor.instances=1",
        "spark.dynamicAllocation.maxExecutors=3",
        "spark.dynamicAllocation.schedulerBacklogTimeout=100ms",
        "spark.dynamicAllocation.executorIdleTimeout=200ms");
    JobHandle<List<Integer>> job = submit(blocking(20), Map.of());
    await().until(() -> COUNT.get() == 6);
    assertThat(allocator.running()).isEqualTo(3);
    assertThat(driver.defaultParallelism()).isEqualTo(15);
    gate.countDown();
    assertThat(results(job)).hasSize(20);
    await().until(() -> allocator.running() == 0 && driver.defaultParallelism() == 2);
    assertThat(collect(range(2, 2))).hasSize(2);
  }

  @Test
  void addedFilesReachExecutorsBeforeTheirNextTask() throws Exception {
    startWithBothExecutors();
    Path tree = Files.createDirectories(directory.resolve("tables/inner"));
    byte[] content = noise(2_500_000);
    Files.write(tree.resolve("large"), content);
    Files.createFile(tree.resolve("empty"));
    driver.addFile(tree.getParent(), "lookup");
    collect(range(4, 4));
    for (int id = 1; id <= 2; id++) {
      Path copy = allocator.workingDirectory(id).resolve("lookup/inner");
      assertThat(copy.resolve("large")).hasBinaryContent(content);
      assertThat(copy.resolve("empty")).isEmptyFile();
    }
  }

  private static byte[] noise(int bytes) {
    byte[] noise = new byte[bytes];
    new Random(1).nextBytes(noise);
    return noise;
  }

  private void startWithFourExecutors() {
    start("spark.executor.instances=4", "spark.executor.cores=2", "spark.task.maxFailures=1");
    await().until(() -> events(Event.ExecutorAdded.class).size() == 4);
  }

  @Test
  void aLargeFileReachesANewExecutorFromItsPeers() throws Exception {
    startWithFourExecutors();
    byte[] content = noise(5_000_000);
    Path original = Files.write(directory.resolve("table"), content);
    driver.addFile(original, "table");
    collect(range(4, 4));
    Files.delete(original);
    for (int id = 1; id <= 4; id++) {
      // What a program does to its own copy must not reach others.
      Files.write(allocator.workingDirectory(id).resolve("table"), new byte[content.length]);
    }
    allocator.release(1);
    await().until(() -> events(Event.ExecutorAdded.class).size() == 5);

    collect(range(4, 4));
    assertThat(allocator.workingDirectory(5).resolve("table")).hasBinaryContent(content);
  }

  @Test
  void aLargeStageIsFetchedAndThenFreed() throws Exception {
    startWithFourExecutors();
    byte[] table = noise(5_000_000);
    int expected = Arrays.hashCode(table);
    Node<Integer> sums =
        MapNode.of(
            sumByDigit(range(100, 4), 4),
            sum -> {
              gate.await();
              return Arrays.hashCode(table) == expected ? sum._2() : 0;
            });
    JobHandle<List<Integer>> job = submit(sums, Map.of());
    await().until(() -> bytesOnLocalDisks() > 4L * table.length);
    gate.countDown();
    assertThat(results(job).stream().mapToInt(sum -> sum).sum()).isEqualTo(4950);
    await().ignoreExceptions().until(() -> bytesOnLocalDisks() == 0);
  }

  private long bytesOnLocalDisks() throws IOException {
    try (Stream<Path> tree = Files.walk(directory)) {
      return tree.map(Path::toFile).filter(File::isFile).mapToLong(File::length).sum();
    }
  }

  @Test
  void anExecutorWithAWrongSecretOrATakenIdIsRefused() {
    startWithBothExecutors();
    assertThatThrownBy(() -> allocator.runExecutor(9, new byte[] {9}))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("lacks this application's secret");
    assertThatThrownBy(() -> allocator.runExecutor(1, allocator.secret()))
        .hasMessageContaining("id 1 is taken");
    assertThat(events(Event.ExecutorRemoved.class)).isEmpty();
  }

  @Test
  void aFailedApplicationFailsEveryJob() {
    start();
    JobHandle<List<Integer>> running = submit(blocking(1), Map.of());
    allocator.failApplication("Too many executors failed");
    assertThatThrownBy(() -> results(running)).hasMessage("Too many executors failed");
    assertThatThrownBy(() -> collect(range(1, 1))).hasMessage("Too many executors failed");
    driver.stop();
    assertThat(allocator.finalStatus()).isEqualTo(FinalStatus.FAILED);
  }
}
