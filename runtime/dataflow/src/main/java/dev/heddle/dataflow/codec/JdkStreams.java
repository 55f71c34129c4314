package dev.heddle.dataflow.codec;

import dev.heddle.types.language.Unchecked;
import java.io.IOException;
import java.io.InputStream;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.reflect.Proxy;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** JDK serialization of one record, with class ids in place of its bulky class descriptors. */
final class JdkStreams {
  private JdkStreams() {}

  /** The encoder only notes the classes. */
  static void write(@Nullable Object record, Encoder encoder, OutputStream bytes) {
    try (Writer out = new Writer(bytes, encoder)) {
      out.writeObject(record);
    } catch (NotSerializableException e) {
      throw Unchecked.rethrow(OffenderPath.explain(e, record));
    } catch (IOException e) {
      throw Unchecked.rethrow(e);
    }
  }

  static @Nullable Object read(InputStream bytes, Codec codec) {
    try (Reader in = new Reader(bytes, codec)) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw Unchecked.rethrow(e);
    }
  }

  /** Stands in a JDK stream for an object that only Kryo can write. */
  private record KryoBytes(byte[] bytes) implements Serializable {}

  private static final class Writer extends ObjectOutputStream {
    private final Encoder encoder;

    Writer(OutputStream bytes, Encoder encoder) throws IOException {
      super(bytes);
      this.encoder = encoder;
      enableReplaceObject(encoder.codec().kryo() != null);
    }

    @Override
    protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
      writeLong(encoder.describe(descriptor.forClass()).id());
    }

    @Override
    protected Object replaceObject(Object value) {
      KryoLayout kryo = Objects.requireNonNull(encoder.codec().kryo());
      return value instanceof Serializable && !kryo.isCustomized(value.getClass())
          ? value
          : new KryoBytes(kryo.toBytes(value));
    }
  }

  private static final class Reader extends ObjectInputStream {
    private final Codec codec;

    Reader(InputStream bytes, Codec codec) throws IOException {
      super(bytes);
      this.codec = codec;
      enableResolveObject(codec.kryo() != null);
    }

    @Override
    protected ObjectStreamClass readClassDescriptor() throws IOException {
      return ObjectStreamClass.lookupAny(codec.resolve(readLong()).type());
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass descriptor) {
      return descriptor.forClass();
    }

    @Override
    @SuppressWarnings("deprecation") // As the overridden method does.
    protected Class<?> resolveProxyClass(String[] names) throws ClassNotFoundException {
      Class<?>[] interfaces = new Class<?>[names.length];
      for (int index = 0; index < names.length; index++) {
        interfaces[index] = Reflection.load(names[index], codec.loader());
      }
      return Proxy.getProxyClass(codec.loader(), interfaces);
    }

    @Override
    protected Object resolveObject(Object value) {
      return value instanceof KryoBytes wrapped
          ? Objects.requireNonNull(codec.kryo()).fromBytes(wrapped.bytes())
          : value;
    }
  }
}
