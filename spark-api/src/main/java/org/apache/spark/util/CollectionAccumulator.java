package org.apache.spark.util;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A list of all that was added. Thread-safe. */
public class CollectionAccumulator<T> extends AccumulatorV2<T, List<T>> {
  private static final long serialVersionUID = 1L;

  private final List<T> elements = new ArrayList<>();

  @Override
  public synchronized boolean isZero() {
    return elements.isEmpty();
  }

  @Override
  public CollectionAccumulator<T> copyAndReset() {
    return new CollectionAccumulator<>();
  }

  @Override
  public CollectionAccumulator<T> copy() {
    CollectionAccumulator<T> copy = new CollectionAccumulator<>();
    copy.merge(this);
    return copy;
  }

  @Override
  public synchronized void reset() {
    elements.clear();
  }

  @Override
  public synchronized void add(T element) {
    elements.add(element);
  }

  @Override
  public synchronized void merge(AccumulatorV2<T, List<T>> other) {
    elements.addAll(other.value());
  }

  public synchronized void setValue(List<T> value) {
    elements.clear();
    elements.addAll(value);
  }

  @Override
  public synchronized List<T> value() {
    return Collections.unmodifiableList(new ArrayList<>(elements));
  }
}
