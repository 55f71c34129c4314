package dev.heddle.dataflow.codec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import scala.Tuple2;

class IdentitiesTest {
  private final Random random = new Random(7);

  /** Many of these equal an earlier one, and some are an earlier one. */
  private Object next(List<Object> earlier) {
    int number = random.nextInt(1 << random.nextInt(20));
    return switch (random.nextInt(earlier.isEmpty() ? 4 : 6)) {
      case 0 -> "word" + number;
      case 1 -> Long.valueOf(number);
      case 2 -> new int[0];
      case 3 -> new Tuple2<>("key" + number, null);
      case 4 -> new Tuple2<>(number, earlier.get(number % earlier.size()));
      default -> earlier.get(number % earlier.size());
    };
  }

  @Test
  void findsExactlyTheObjectsOfTheCurrentRecord() {
    Identities identities = new Identities();
    List<Object> values = new ArrayList<>();
    while (values.size() < 60_000) {
      values.add(next(values));
    }
    for (int size : new int[] {10, 40, 3000, 40, 200, 60_000, 5, 900}) {
      identities.clear();
      Map<Object, Integer> numbers = new IdentityHashMap<>();
      for (int position = 0; position < size; position++) {
        Object value = values.get(position);
        identities.lookAhead(values, position);
        assertThat(identities.find(value))
            .isEqualTo(numbers.getOrDefault(value, Identities.ABSENT));
        numbers.computeIfAbsent(value, identities::add);
        if (position % 17 == 0) {
          identities.add(null);
        }
        if (position == size / 10) {
          identities.hideAll();
          numbers.clear();
        }
      }
    }
  }
}
