package org.apache.spark.util.collection;

import dev.heddle.types.bridge.Indexed;
import dev.heddle.types.bridge.ScalaIterators;
import dev.heddle.types.bridge.ScalaSeq;
import dev.heddle.types.bridge.ScalaSerializable;
import java.util.ArrayList;
import scala.reflect.ClassTag;

/** The values of one key, as Scala programs see them. */
public final class CompactBuffer<T> extends ScalaSeq implements ScalaSerializable {
  private static final long serialVersionUID = 1L;

  private Indexed<T> values;

  /** An empty buffer, which Spark's libraries fill. */
  public CompactBuffer(ClassTag<T> tag) {
    this(new Appended<>());
  }

  public CompactBuffer(Indexed<T> values) {
    this.values = values;
  }

  public CompactBuffer<T> $plus$eq(T value) {
    if (!(values instanceof Appended)) {
      Appended<T> copy = new Appended<>();
      copy.addAll(values);
      values = copy;
    }
    values.add(value);
    return this;
  }

  public Indexed<T> values() {
    return values;
  }

  @Override
  public T apply(int position) {
    if (position < 0 || position >= values.size()) {
      throw new IndexOutOfBoundsException();
    }
    return values.get(position);
  }

  @Override
  public T apply(Object position) {
    return apply(((Integer) position).intValue());
  }

  @Override
  public int length() {
    return values.size();
  }

  @Override
  public boolean isEmpty() {
    return values.isEmpty();
  }

  @Override
  public scala.collection.Iterator<T> iterator() {
    return ScalaIterators.toScala(values.iterator());
  }

  private static final class Appended<T> extends ArrayList<T> implements Indexed<T> {
    private static final long serialVersionUID = 1L;
  }
}
