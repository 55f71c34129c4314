package org.apache.spark.serializer;

import dev.heddle.types.language.Unchecked;
import java.io.Externalizable;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInput;
import java.io.ObjectInputStream;
import java.io.ObjectOutput;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import org.apache.spark.SparkConf;
import scala.reflect.ClassTag;

/** The default: values must be {@code Serializable}. An instance writes the JDK's format. */
public class JavaSerializer extends Serializer implements Externalizable {
  private static final long serialVersionUID = 1L;

  /** A stream forgets what it has written after this many values. */
  private int valuesBetweenResets = 100;

  public JavaSerializer() {}

  public JavaSerializer(SparkConf conf) {
    valuesBetweenResets = conf.getInt("spark.serializer.objectStreamReset", valuesBetweenResets);
  }

  @Override
  public SerializerInstance newInstance() {
    return new StreamingInstance(loader()) {
      @Override
      public SerializationStream serializeStream(OutputStream out) {
        try {
          return new Writer(new ObjectOutputStream(out), valuesBetweenResets);
        } catch (IOException e) {
          throw Unchecked.rethrow(e);
        }
      }

      @Override
      DeserializationStream deserializeStream(InputStream in, ClassLoader loader) {
        try {
          return new Reader(in, loader);
        } catch (IOException e) {
          throw Unchecked.rethrow(e);
        }
      }
    };
  }

  @Override
  public void writeExternal(ObjectOutput out) throws IOException {
    out.writeInt(valuesBetweenResets);
  }

  @Override
  public void readExternal(ObjectInput in) throws IOException {
    valuesBetweenResets = in.readInt();
  }

  private static final class Writer extends SerializationStream {
    private final ObjectOutputStream out;
    private final int valuesBetweenResets;
    private long written;

    Writer(ObjectOutputStream out, int valuesBetweenResets) {
      this.out = out;
      this.valuesBetweenResets = valuesBetweenResets;
    }

    @Override
    public <T> SerializationStream writeObject(T value, ClassTag<T> tag) {
      try {
        out.writeObject(value);
        if (valuesBetweenResets > 0 && ++written % valuesBetweenResets == 0) {
          out.reset();
        }
        return this;
      } catch (IOException e) {
        throw Unchecked.rethrow(e);
      }
    }

    @Override
    public void flush() {
      try {
        out.flush();
      } catch (IOException e) {
        throw Unchecked.rethrow(e);
      }
    }

    @Override
    public void close() {
      try {
        out.close();
      } catch (IOException e) {
        throw Unchecked.rethrow(e);
      }
    }
  }

  private static final class Reader extends DeserializationStream {
    private final ObjectInputStream in;

    Reader(InputStream source, ClassLoader loader) throws IOException {
      in =
          new ObjectInputStream(source) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass type)
                throws IOException, ClassNotFoundException {
              try {
                return Class.forName(type.getName(), false, loader);
              } catch (ClassNotFoundException perhapsPrimitive) {
                return super.resolveClass(type);
              }
            }
          };
    }

    @Override
    public <T> T readObject(ClassTag<T> tag) {
      try {
        return Unchecked.cast(in.readObject());
      } catch (IOException | ClassNotFoundException e) {
        throw Unchecked.rethrow(e);
      }
    }

    @Override
    public void close() {
      try {
        in.close();
      } catch (IOException e) {
        throw Unchecked.rethrow(e);
      }
    }
  }
}
