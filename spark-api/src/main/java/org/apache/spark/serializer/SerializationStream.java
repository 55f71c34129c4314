package org.apache.spark.serializer;

import java.io.Closeable;
import scala.reflect.ClassTag;

/** Writes one value after another. */
public abstract class SerializationStream implements Closeable {
  public abstract <T> SerializationStream writeObject(T value, ClassTag<T> tag);

  public <T> SerializationStream writeKey(T key, ClassTag<T> tag) {
    return writeObject(key, tag);
  }

  public <T> SerializationStream writeValue(T value, ClassTag<T> tag) {
    return writeObject(value, tag);
  }

  public <T> SerializationStream writeAll(scala.collection.Iterator<T> values, ClassTag<T> tag) {
    while (values.hasNext()) {
      writeObject(values.next(), tag);
    }
    return this;
  }

  public abstract void flush();

  @Override
  public abstract void close();
}
