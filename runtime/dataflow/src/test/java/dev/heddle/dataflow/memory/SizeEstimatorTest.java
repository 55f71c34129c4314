package dev.heddle.dataflow.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SizeEstimatorTest {
  record Link(Object value, Link next) {}

  private static List<Object> listOf(int size, Supplier<Object> elements) {
    return new ArrayList<>(Stream.generate(elements).limit(size).toList());
  }

  @Test
  void aContainerCountsAllOfEachNestedElement() {
    Supplier<Object> document =
        () ->
            listOf(
                10,
                () ->
                    listOf(
                        10,
                        () ->
                            new Link(
                                LocalDateTime.of(2000, 1, 1, 0, 0, 1),
                                new Link(new Date(0), null))));
    long one = SizeEstimator.sizeOf(document.get());
    assertThat(SizeEstimator.sizeOf(listOf(1000, document))).isBetween(1000 * one, 1010 * one);
  }

  @Test
  void aLinkedStructureCountsToItsEndAndWhatIsSharedOnce() {
    byte[] shared = new byte[1 << 20];
    Link chain = null;
    for (int length = 0; length < 100_000; length++) {
      chain = new Link(shared, chain);
    }
    assertThat(SizeEstimator.sizeOf(chain)).isBetween(3_400_000L, 3_500_000L);
    assertThat(SizeEstimator.sizeOf(listOf(1000, () -> new Link(shared, null))))
        .isLessThan(1_100_000);
  }
}
