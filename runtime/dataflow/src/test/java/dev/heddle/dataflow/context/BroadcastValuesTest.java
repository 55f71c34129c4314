package dev.heddle.dataflow.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.bootstrap.settings.Settings;
import dev.heddle.dataflow.codec.Codec;
import dev.heddle.dataflow.codec.Pages;
import dev.heddle.dataflow.memory.MemoryBudget;
import dev.heddle.dataflow.storage.LocalDisks;
import dev.heddle.dataflow.storage.Storage;
import dev.heddle.dataflow.task.InlineCluster;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BroadcastValuesTest {
  @Test
  void aValueThatIsRemovedInMidFetchServesItsTaskAndIsNotCharged(@TempDir Path scratch)
      throws IOException {
    try (InlineCluster peers = new InlineCluster(1 << 20, scratch)) {
      Codec codec = peers.codecs.records();
      MemoryBudget budget = new MemoryBudget(1 << 20, 1);
      LocalDisks disks = new LocalDisks(List.of(), new Settings(Map.of()));
      BroadcastValues values = new BroadcastValues(new Storage(codec, budget, disks), peers);
      peers.broadcastPages =
          id -> {
            values.remove(id);
            return Pages.encode("value", codec, Long.MAX_VALUE);
          };

      assertThat(values.get(7, 100)).isEqualTo("value");
      assertThat(budget.used()).isZero();
    }
  }
}
