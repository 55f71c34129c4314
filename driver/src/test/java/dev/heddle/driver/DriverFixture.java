package dev.heddle.driver;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.aggregate.combine.Aggregator;
import dev.heddle.dataflow.lineage.Node;
import dev.heddle.dataflow.lineage.PartitionAction;
import dev.heddle.dataflow.operator.ByKey;
import dev.heddle.dataflow.operator.CollectionNode;
import dev.heddle.dataflow.operator.MapNode;
import dev.heddle.driver.events.Event;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** Starts drivers and runs jobs on them. Tasks share this JVM, and so these static fields. */
@Timeout(120)
abstract class DriverFixture {
  static final AtomicInteger COUNT = new AtomicInteger();
  static volatile CountDownLatch gate;

  @TempDir Path directory;
  final Queue<Event> events = new ConcurrentLinkedQueue<>();
  Driver driver;

  /** A driver with four slots in all. */
  abstract Driver create(Map<String, String> settings);

  void start(String... assignments) {
    Map<String, String> settings = new HashMap<>();
    for (String assignment : assignments) {
      settings.put(assignment.split("=", 2)[0], assignment.split("=", 2)[1]);
    }
    driver = create(settings);
    driver.addListener(events::add);
  }

  static Settings withDefaults(Map<String, String> given, Map<String, String> defaults) {
    Map<String, String> all = new HashMap<>(defaults);
    all.putAll(given);
    return new Settings(all);
  }

  @BeforeEach
  void reset() {
    Awaitility.setDefaultTimeout(Duration.ofMinutes(1));
    COUNT.set(0);
    gate = new CountDownLatch(1);
  }

  @AfterEach
  void stop() {
    gate.countDown();
    driver.stop();
  }

  <E extends Event> List<E> events(Class<E> kind) {
    return events.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  static Node<Integer> range(int size, int partitions) {
    return new CollectionNode<>(IntStream.range(0, size).boxed().toList(), partitions);
  }

  /** The sum of the numbers for each last digit. */
  static Node<Tuple2<Integer, Integer>> sumByDigit(Node<Integer> numbers, int reducers) {
    return ByKey.combine(
        MapNode.toPairs(numbers, number -> new Tuple2<>(number % 10, number)),
        new HashPartitioner(reducers),
        Aggregator.<Integer>reducing(Integer::sum),
        true);
  }

  /** Its tasks count themselves and then wait for the gate. */
  static Node<Integer> blocking(int tasks) {
    return MapNode.of(
        range(tasks, tasks),
        number -> {
          COUNT.incrementAndGet();
          gate.await();
          return number;
        });
  }

  <T, R> JobHandle<R> submit(
      Node<T> node, Map<String, String> properties, PartitionAction<T, R> action) {
    int[] all = IntStream.range(0, node.partitionCount()).toArray();
    return driver.submit(node, all, action, properties, "collect at Test.java:1");
  }

  <T> JobHandle<List<T>> submit(Node<T> node, Map<String, String> properties) {
    return submit(
        node,
        properties,
        (records, task) -> {
          List<T> all = new ArrayList<>();
          records.forEachRemaining(all::add);
          return all;
        });
  }

  static <T> List<T> results(JobHandle<List<T>> job) throws InterruptedException {
    Map<Integer, List<T>> partitions = new TreeMap<>();
    job.await(partitions::put);
    return partitions.values().stream().flatMap(List::stream).toList();
  }

  <T> List<T> collect(Node<T> node) throws InterruptedException {
    return results(submit(node, Map.of()));
  }
}
