package org.apache.spark.serializer;

import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import scala.reflect.ClassTag;

/** A serializer for one thread at a time. */
public abstract class SerializerInstance {
  public abstract <T> ByteBuffer serialize(T value, ClassTag<T> tag);

  public abstract <T> T deserialize(ByteBuffer bytes, ClassTag<T> tag);

  public abstract <T> T deserialize(ByteBuffer bytes, ClassLoader loader, ClassTag<T> tag);

  public abstract SerializationStream serializeStream(OutputStream out);

  public abstract DeserializationStream deserializeStream(InputStream in);
}
