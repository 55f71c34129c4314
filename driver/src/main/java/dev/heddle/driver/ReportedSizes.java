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
    return ReducerSizes.decode(
        encoded,
        (first, end, bytes) -> {
          for (int reducer = first; bytes > 0 && reducer < end; reducer++) {
            bytesByReducer[reducer] += bytes;
          }
        });
  }

  @Override
  public long bytesFor(int reducer) {
    long[] found = {0};
    ReducerSizes.decode(
        encoded, (first, end, bytes) -> found[0] = first <= reducer ? bytes : found[0]);
    return found[0];
  }
}
