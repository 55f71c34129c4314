package dev.heddle.driver;

import dev.heddle.dataflow.shuffle.ReducerSizes;
import dev.heddle.scheduler.model.MapSizes;

/** Sizes as a map task reported them, which stay in that compact form. */
final class ReportedSizes implements MapSizes {
  private final byte[] encoded;

  ReportedSizes(byte[] encoded) {
    this.encoded = encoded;
  }

  @Override
  public long addTo(long[] bytesByReducer) {
    return ReducerSizes.addTo(bytesByReducer, encoded);
  }

  @Override
  public long bytesFor(int reducer) {
    return ReducerSizes.bytesFor(reducer, encoded);
  }
}
