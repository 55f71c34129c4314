package org.apache.spark.serializer;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import scala.reflect.ClassTag;

/** A serializer instance that writes a single value as a stream with one value. */
abstract class StreamingInstance extends SerializerInstance {
  private final ClassLoader defaultLoader;

  StreamingInstance(ClassLoader defaultLoader) {
    this.defaultLoader = defaultLoader;
  }

  abstract DeserializationStream deserializeStream(InputStream in, ClassLoader loader);

  @Override
  public DeserializationStream deserializeStream(InputStream in) {
    return deserializeStream(in, defaultLoader);
  }

  @Override
  public <T> ByteBuffer serialize(T value, ClassTag<T> tag) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (SerializationStream out = serializeStream(bytes)) {
      out.writeObject(value, tag);
    }
    return ByteBuffer.wrap(bytes.toByteArray());
  }

  @Override
  public <T> T deserialize(ByteBuffer bytes, ClassTag<T> tag) {
    return deserialize(bytes, defaultLoader, tag);
  }

  @Override
  public <T> T deserialize(ByteBuffer bytes, ClassLoader loader, ClassTag<T> tag) {
    byte[] copy = new byte[bytes.remaining()];
    bytes.duplicate().get(copy);
    try (DeserializationStream in = deserializeStream(new ByteArrayInputStream(copy), loader)) {
      return in.readObject(tag);
    }
  }
}
