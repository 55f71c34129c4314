package dev.heddle.dataflow.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ReducerSizesTest {
  @Test
  void everySizeComesBack() {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      long[] choices = random.longs(1 + random.nextInt(1 << seed % 11), 0, 1L << 40).toArray();
      choices[0] = 0;
      long[] sizes = new long[1 + random.nextInt(1500)];
      int spacing = 1 + seed % 3 * random.nextInt(50);
      Arrays.setAll(sizes, at -> at % spacing == 0 ? choices[random.nextInt(choices.length)] : 0);
      byte[] encoded = ReducerSizes.encode(seed, sizes);

      long[] found = new long[sizes.length];
      assertThat(ReducerSizes.addTo(found, encoded)).isEqualTo(seed);
      assertThat(found).isEqualTo(sizes);
      Arrays.setAll(found, reducer -> ReducerSizes.bytesFor(reducer, encoded));
      assertThat(found).isEqualTo(sizes);
    }
  }

  @Test
  void tenThousandReducersTakeAtMostABitEachIfTheyAreEmptyOrAlike() {
    long[] sizes = new long[10_000];
    Arrays.fill(sizes, 20_000);
    assertThat(ReducerSizes.encode(1, sizes)).hasSizeLessThan(10);
    Random random = new Random(1);
    Arrays.setAll(sizes, reducer -> random.nextBoolean() ? 20_000 : 0);
    assertThat(ReducerSizes.encode(1, sizes)).hasSizeLessThan(1270);
  }
}
