package org.apache.spark;

import org.jspecify.annotations.Nullable;

/** The companion of {@link BarrierTaskContext}. */
public final class BarrierTaskContext$ {
  public static final BarrierTaskContext$ MODULE$ = new BarrierTaskContext$();

  private BarrierTaskContext$() {}

  public @Nullable BarrierTaskContext get() {
    return BarrierTaskContext.get();
  }
}
