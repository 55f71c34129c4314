package dev.heddle.driver;

import static dev.heddle.protocol.message.ExecutorIds.DRIVER;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RelayTreeTest {
  private final BitSet gone = new BitSet();
  private RelayTree tree = new RelayTree(gone::get);

  @Test
  void eachHostReceivesOneCopyAndSendsAtMostTwo() {
    int hosts = 250;
    int[] depths = new int[1001];
    int[] received = new int[hosts];
    int[] sent = new int[hosts + 1];
    for (int id = 1; id <= 1000; id++) {
      int host = id % hosts;
      int source = tree.refer(id, "host" + host, DRIVER);
      depths[id] = depths[source] + 1;
      int sourceHost = source == DRIVER ? hosts : source % hosts;
      if (sourceHost != host) {
        received[host]++;
        sent[sourceHost]++;
      }
    }
    assertThat(received).containsOnly(1);
    assertThat(IntStream.of(sent).max()).hasValue(2);
    assertThat(IntStream.of(depths).max()).hasValue(8);
  }

  @Test
  void theDriverIsTheLastResort() {
    assertThat(IntStream.rangeClosed(1, 3).map(id -> tree.refer(id, "host" + id, DRIVER)))
        .containsExactly(DRIVER, DRIVER, 1);
    assertThat(tree.refer(3, "host3", 1)).isEqualTo(2);
    assertThat(tree.refer(4, "host1", DRIVER)).isEqualTo(2);
    gone.set(2);
    assertThat(tree.refer(3, "host3", DRIVER)).isEqualTo(DRIVER);
  }

  @Test
  void aSourceIsAliveAndAskedEarlierWhateverFails() {
    for (int seed = 0; seed < 200; seed++) {
      Random random = new Random(seed);
      gone.clear();
      tree = new RelayTree(gone::get);
      int[] sources = new int[101];
      for (int newest = 1; newest <= 100; newest++) {
        sources[newest] = refer(newest, DRIVER);
        int other = 1 + random.nextInt(newest);
        if (random.nextInt(4) == 0) {
          gone.set(other);
        } else if (!gone.get(other)) {
          sources[other] = refer(other, random.nextBoolean() ? sources[other] : DRIVER);
        }
      }
    }
  }

  private int refer(int id, int failed) {
    int source = tree.refer(id, "host" + id % 30, failed);
    assertThat(source).isLessThan(id);
    assertThat(source == DRIVER || (source != failed && !gone.get(source))).isTrue();
    return source;
  }
}
