package org.apache.spark;

import dev.heddle.scheduler.model.MapSizes;
import dev.heddle.scheduler.model.ShuffleStatistics;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.storage.BlockManagerId;
import scala.Function1;

/** Shows SQL how much each map sent to a reducer, so that it can split a skewed one. */
public class ShuffleStatus {
  final ShuffleStatistics statistics;

  ShuffleStatus(ShuffleStatistics statistics) {
    this.statistics = statistics;
  }

  public <T> T withMapStatuses(Function1<MapStatus[], T> reader) {
    return reader.apply(statistics.maps().stream().map(Sizes::new).toArray(MapStatus[]::new));
  }

  private record Sizes(MapSizes sizes) implements MapStatus {
    @Override
    public long getSizeForBlock(int reducer) {
      return sizes.bytesFor(reducer);
    }

    @Override
    public BlockManagerId location() {
      throw onlySizes();
    }

    @Override
    public void updateLocation(BlockManagerId location) {
      throw onlySizes();
    }

    @Override
    public long mapId() {
      throw onlySizes();
    }

    private static UnsupportedOperationException onlySizes() {
      return new UnsupportedOperationException("On Heddle, a map status has only its sizes.");
    }
  }
}
