package dev.heddle.dataflow.sampling;

import java.io.Serializable;

/** Decides how often each record is in a sample. */
public interface Sampler<T> extends Serializable {
  /** The decisions for one partition. It must be called for each record, in order. */
  interface Draws<T> {
    int copies(T record);
  }

  Draws<T> start(long seed);
}
