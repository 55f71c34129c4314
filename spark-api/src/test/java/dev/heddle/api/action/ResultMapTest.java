package dev.heddle.api.action;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import scala.Tuple2;
import scala.jdk.javaapi.CollectionConverters;

/** Compares the maps that actions return with the Scala maps that Spark's wrap. */
class ResultMapTest {
  private final Random random = new Random(7);

  private Object key(int spread) {
    long number = random.nextInt(2 * spread) - spread;
    return switch (random.nextInt(12)) {
      case 0 -> (int) number;
      case 1 -> number;
      case 2 -> number / 2.0;
      case 3 -> -(number / 2f);
      case 4 -> (short) number;
      case 5 -> (byte) number;
      case 6 -> (char) number;
      case 7 -> number << 40;
      case 8 -> (double) (number << 40);
      case 9 -> new Tuple2<>(number, "k");
      default -> "k" + number;
    };
  }

  @Test
  void collectedPairsMergeAndAreFoundAndOrderedAsInAMutableMap() {
    for (int size = 0; size < 400; size++) {
      int spread = 1 + random.nextInt(300);
      List<Tuple2<Object, Integer>> pairs = new ArrayList<>();
      scala.collection.mutable.HashMap<Object, Integer> table =
          new scala.collection.mutable.HashMap<>();
      table.sizeHint(size);
      for (int index = 0; index < size; index++) {
        Object key = key(spread);
        pairs.add(new Tuple2<>(key, index));
        table.put(key, index);
      }
      Map<Object, Integer> expected = CollectionConverters.asJava(table);
      Map<Object, Integer> actual = ResultMap.of(pairs);
      assertThat(List.copyOf(actual.keySet())).isEqualTo(List.copyOf(expected.keySet()));
      for (int probe = 0; probe < 100; probe++) {
        Object key = key(spread);
        assertThat(actual.get(key)).isEqualTo(expected.get(key));
        assertThat(actual.containsKey(key)).isEqualTo(table.contains(key));
      }
    }
  }

  @Test
  void countsAreOrderedAsInAnImmutableMap() {
    for (int size = 0; size < 300; size++) {
      List<Tuple2<String, Long>> counts = new ArrayList<>();
      for (int number : new HashSet<>(random.ints(size).boxed().toList())) {
        counts.add(new Tuple2<>(number + "Aa", 1L));
        if (number % 8 == 0) {
          // This key has the same hash code.
          counts.add(new Tuple2<>(number + "BB", 1L));
        }
      }
      Map<String, Long> expected =
          CollectionConverters.asJava(
              scala.collection.immutable.Map$.MODULE$.<String, Long>from(
                  CollectionConverters.asScala(counts)));
      assertThat(List.copyOf(ResultMap.ofCounts(counts).keySet()))
          .isEqualTo(List.copyOf(expected.keySet()));
    }
  }

  @Test
  void theCountsOfEqualKeysAddUp() {
    Map<Double, Long> counts =
        ResultMap.ofCounts(List.of(new Tuple2<>(0.0, 1L), new Tuple2<>(-0.0, 2L)));
    assertThat(counts).hasSize(1).containsEntry(-0.0, 3L).containsEntry(0.0, 3L);
  }
}
