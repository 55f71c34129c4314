package org.apache.spark.serializer;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import com.esotericsoftware.kryo.io.UnsafeInput;
import com.esotericsoftware.kryo.io.UnsafeOutput;
import dev.heddle.types.language.Unchecked;
import java.io.EOFException;
import java.io.InputStream;
import java.io.OutputStream;
import scala.reflect.ClassTag;

/** Writes each value after its class. Kept apart, so only programs that use it load Kryo. */
final class KryoInstance extends StreamingInstance {
  private static final int BUFFER_BYTES = 4096;

  private final Kryo kryo;
  private final boolean unsafe;

  KryoInstance(KryoSerializer serializer) {
    super(serializer.loader());
    kryo = serializer.newKryo();
    unsafe = serializer.isUnsafe();
  }

  static Output output(boolean unsafe) {
    return unsafe ? new UnsafeOutput(BUFFER_BYTES, -1) : new Output(BUFFER_BYTES, -1);
  }

  @Override
  public SerializationStream serializeStream(OutputStream target) {
    Output out = output(unsafe);
    out.setOutputStream(target);
    return new SerializationStream() {
      @Override
      public <T> SerializationStream writeObject(T value, ClassTag<T> tag) {
        kryo.writeClassAndObject(out, value);
        return this;
      }

      @Override
      public void flush() {
        out.flush();
      }

      @Override
      public void close() {
        out.close();
      }
    };
  }

  @Override
  DeserializationStream deserializeStream(InputStream source, ClassLoader loader) {
    Input in = unsafe ? new UnsafeInput(source) : new Input(source);
    return new DeserializationStream() {
      @Override
      public <T> T readObject(ClassTag<T> tag) {
        if (in.eof()) {
          throw Unchecked.rethrow(new EOFException());
        }
        kryo.setClassLoader(loader);
        return Unchecked.cast(kryo.readClassAndObject(in));
      }

      @Override
      public void close() {
        in.close();
      }
    };
  }
}
