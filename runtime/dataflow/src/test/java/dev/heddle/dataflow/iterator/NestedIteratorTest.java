package dev.heddle.dataflow.iterator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NestedIteratorTest {
  /** Counts to three, advancing in {@code hasNext} as a database cursor does. */
  private static Iterator<Integer> cursor() {
    return new Iterator<>() {
      private int row;

      @Override
      public boolean hasNext() {
        return ++row <= 3;
      }

      @Override
      public Integer next() {
        return row;
      }
    };
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3, 6})
  void aCursorLosesNoRowWhereverPullingTurnsToPushing(int pulled) {
    for (Iterator<Integer> rows :
        List.of(
            new Concatenation<>(2, part -> cursor()),
            new FlatteningIterator<>(List.of(0, 0).iterator(), each -> cursor()))) {
      List<Integer> seen = new ArrayList<>();
      while (rows.hasNext() && rows.hasNext() && seen.size() < pulled) {
        seen.add(rows.next());
      }
      rows.forEachRemaining(seen::add);
      assertThat(seen).containsExactly(1, 2, 3, 1, 2, 3);
    }
  }
}
