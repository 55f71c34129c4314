package org.apache.spark;

import java.io.Serializable;

/** One partition of a dataset. */
public interface Partition extends Serializable {
  int index();
}
